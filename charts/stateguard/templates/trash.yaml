{{- if include "stateguard.trash" . }}
{{- $rules := list
  (dict "apiGroups" (list "") "resources" (list "persistentvolumes") "verbs" (list "get" "list" "patch"))
  (dict "apiGroups" (list "") "resources" (list "persistentvolumeclaims") "verbs" (list "get" "list")) }}
{{- include "stateguard.job" (dict "root" . "name" "stateguard-trash" "container" "expire" "rules" $rules
  "schedule" (.Values.trashSchedule | default "17 * * * *") "mountsSettings" true
  "args" (list "trash" "expire" "--config=/etc/stateguard/settings/settings.yaml" (print "--own-namespace=" .Release.Namespace))) }}
{{- /* The webhook may create the copies of Secrets and may not read them. Only the CronJob may list and delete them. */}}
{{- $expiring := list (dict "apiGroups" (list "") "resources" (list "secrets") "verbs" (list "list" "delete")) }}
{{- range $account, $rules := dict "stateguard" (include "stateguard.needs" . | fromYaml).ownNamespaceRbac "stateguard-trash" $expiring }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $account }}-kept-secrets
  {{- include "stateguard.metadata" $ | nindent 2 }}
rules:
  {{- toYaml $rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $account }}-kept-secrets
  {{- include "stateguard.metadata" $ | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $account }}-kept-secrets}
subjects:
  - {kind: ServiceAccount, name: {{ $account }}, namespace: {{ $.Release.Namespace | quote }}}
{{- end }}
{{- end }}
