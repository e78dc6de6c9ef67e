{{- $needs := include "stateguard.needs" . | fromYaml }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: stateguard
  {{- include "stateguard.metadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: stateguard
  labels:
    {{- include "stateguard.labels" . | nindent 4 }}
rules:
  {{- $rules := concat $needs.rbac $needs.eventRbac .Values.extraRbacRules }}
  {{- if include "stateguard.trash" . }}{{ $rules = concat $rules $needs.trashRbac }}{{ end }}
  {{- if include "stateguard.history" . }}{{ $rules = concat $rules $needs.historyRbac }}{{ end }}
  {{- if include "stateguard.ownedByNamespace" . }}
    {{- $rules = concat $rules $needs.ownerRbac }}
  {{- else if not (include "stateguard.injected" .) }}
    {{- $rules = concat $rules $needs.caBundleRbac }}
  {{- end }}
  {{- toYaml $rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: stateguard
  labels:
    {{- include "stateguard.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: stateguard}
subjects:
  - {kind: ServiceAccount, name: stateguard, namespace: {{ .Release.Namespace | quote }}}
