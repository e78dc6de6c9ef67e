{{- if include "stateguard.trash" . }}
{{- $rules := list
  (dict "apiGroups" (list "") "resources" (list "persistentvolumes") "verbs" (list "get" "list" "patch"))
  (dict "apiGroups" (list "") "resources" (list "persistentvolumeclaims") "verbs" (list "get" "list")) }}
{{- include "stateguard.job" (dict "root" . "name" "stateguard-trash" "container" "expire" "rules" $rules
  "schedule" (.Values.trashSchedule | default "17 * * * *") "mountsSettings" true
  "args" (list "trash" "expire" "--config=/etc/stateguard/settings/settings.yaml")) }}
{{- end }}
