image:
  # No image is published. Build and push one as docs/install.md shows.
  repository: stateguard
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The file of --config; see docs/settings.md. A change replaces the pods, and the webhook rules follow it.
settings: {}
# When the trash erases the PVs whose time is up. settings.trash.enabled=false switches the trash off.
trashSchedule: "17 * * * *"
# When to run `stateguard scan --publish`, such as "43 5 * * *". Empty for never. It needs the CRDs of policy reports.
scanSchedule: ""

# Your own packs, as file name and text: --set-file 'policies.acme\.yaml=acme/pack.yaml'
# Every operation on the kinds that they match is sent to stateguard, and passes while it is down.
policies: {}
# Refines that for one resource: spec edits fail closed, and only the operations that you name are added.
#   - {group: db.example.com, resource: acmes}
# Optional keys: versions, namespaced, deletes, scale, repairs, failOpen.
extraResources: []
# ClusterRole rules for other kinds that they look up.
extraRbacRules: []
# The protect label holds for every kind, through a wildcard rule. If your platform refuses that rule, list the API
# groups to take its place, with "" for the core group. The kinds that stateguard guards need no entry.
protectGroups: []
# The server makes its namespace the owner of both webhook configurations, so that they go when it is deleted.
# It needs the right to patch them for that, also with cert-manager.
ownedByNamespace: true

certificates:
  # self: the server issues and renews its own. certManager: cert-manager does. secret: you do.
  mode: self
  # For secret: a Secret in this namespace with tls.crt, tls.key and ca.crt.
  secretName: ""
  # For certManager: an issuer that fills in ca.crt. By default the chart makes one.
  issuerRef: {}
  # A CA in PEM. With it, only a client with a certificate of that CA may send reviews.
  clientCA: ""

replicas: 2
# The control plane of a private GKE cluster can reach few other ports.
port: 10250
# For a control plane that cannot reach pods. The kubelet has 10250, so set another port.
# It needs the Pod Security level privileged.
hostNetwork: false
service:
  port: 443
# How long a pod goes on serving once it is told to stop.
drainSeconds: 5
resources:
  requests: {cpu: 10m, memory: 32Mi}
  # Room for the largest bodies that the server accepts.
  limits: {memory: 512Mi}
podDisruptionBudget: true
priorityClassName: ""
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}

networkPolicy:
  enabled: false
  # Peers that may send reviews and read metrics. Empty means any.
  webhookFrom: []
  metricsFrom: []

metrics:
  # Plain HTTP. The probes use it too.
  port: 8080
  serviceMonitor: false
  alerts: false
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard: false
  # For the ServiceMonitor and the PrometheusRule.
  labels: {}
