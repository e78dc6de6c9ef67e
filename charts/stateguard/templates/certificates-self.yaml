{{- if eq .Values.certificates.mode "self" }}
# The server fills this Secret. The template has no data, so an upgrade leaves its contents alone.
apiVersion: v1
kind: Secret
metadata:
  name: stateguard-certs
  {{- include "stateguard.metadata" . | nindent 2 }}
type: Opaque
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: stateguard
  {{- include "stateguard.metadata" . | nindent 2 }}
rules:
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [stateguard-certs]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: stateguard
  {{- include "stateguard.metadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: stateguard}
subjects:
  - {kind: ServiceAccount, name: stateguard, namespace: {{ .Release.Namespace | quote }}}
{{- end }}
