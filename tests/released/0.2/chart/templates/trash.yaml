{{- if .Values.settings.trash }}
{{- $rules := list
  (dict "apiGroups" (list "") "resources" (list "persistentvolumes") "verbs" (list "list" "patch"))
  (dict "apiGroups" (list "") "resources" (list "persistentvolumeclaims") "verbs" (list "get")) }}
{{- include "stateguard.job" (dict "root" . "name" "stateguard-trash" "container" "expire" "rules" $rules
  "schedule" (.Values.trashSchedule | default "17 * * * *") "args" (list "trash" "expire")) }}
{{- end }}
