image:
  # No image is published. Build and push one as docs/install.md shows.
  repository: stateguard
  # The default is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# These are the settings of --config; see docs/settings.md. A change replaces the pods, and the webhook rules follow it.
settings: {}
# On this schedule, a CronJob erases the PVs whose time in the trash is up.
# settings.trash.enabled=false switches the trash off.
trashSchedule: "17 * * * *"
# On this schedule, such as "43 5 * * *", a CronJob runs `stateguard scan --publish`. If it is empty, there is no
# CronJob. Publishing needs the CRDs of policy reports.
scanSchedule: ""

# These are your own packs, by file name: --set-file 'policies.acme\.yaml=acme/pack.yaml'
# Every operation on the kinds that they match is sent to stateguard, and passes while it is down.
policies: {}
# For a resource that is listed here, spec edits fail closed instead, and only the operations that you name are added.
#   - {group: db.example.com, resource: acmes}
# The optional keys are versions, namespaced, deletes, scale, repairs and failOpen.
extraResources: []
# Add ClusterRole rules here for any other kinds that your packs look up.
extraRbacRules: []
# The protect label works on every kind, through a wildcard rule. If your platform refuses that rule, list the API
# groups to take its place, with "" for the core group. The kinds that stateguard guards need no entry.
protectGroups: []
# The server makes its namespace the owner of both webhook configurations, so that they are deleted with it.
# It needs the right to patch them for that, also with cert-manager.
ownedByNamespace: true

certificates:
  # With self, the server issues and renews its own certificate. With certManager, cert-manager does.
  # With secret, you provide it.
  mode: self
  # In secret mode, this names a Secret in this namespace with tls.crt, tls.key and ca.crt.
  secretName: ""
  # In certManager mode, this names an issuer that fills in ca.crt. By default the chart makes one.
  issuerRef: {}
  # If you set this to a CA in PEM, only a client with a certificate of that CA may send reviews.
  clientCA: ""

replicas: 2
# The default is one of the few ports that the control plane of a private GKE cluster can reach.
port: 10250
# Set this if the control plane cannot reach pods. The kubelet uses 10250, so set another port too.
# It needs the Pod Security level privileged.
hostNetwork: false
service:
  port: 443
# A pod goes on serving for this long after it is told to stop.
drainSeconds: 5
resources:
  requests: {cpu: 10m, memory: 32Mi}
  # This leaves room for the largest bodies that the server accepts.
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
  # These peers may send reviews and read metrics. An empty list allows any peer.
  webhookFrom: []
  metricsFrom: []

metrics:
  # This port serves plain HTTP. The probes use it too.
  port: 8080
  serviceMonitor: false
  alerts: false
  # This creates a ConfigMap for Grafana's dashboard sidecar.
  dashboard: false
  # These labels go on the ServiceMonitor and the PrometheusRule.
  labels: {}
