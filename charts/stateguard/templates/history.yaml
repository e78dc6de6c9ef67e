{{- /* The CRD is a template and not a file in crds/, since Helm installs those only at the first install. */}}
{{- if include "stateguard.history" . }}
{{ (.Files.Get "files/needs.yaml" | fromYaml).changeCrd | toYaml }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: stateguard-view
  labels:
    {{- include "stateguard.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - {apiGroups: [stateguard.dev], resources: [changes], verbs: [get, list, watch]}
{{- end }}
