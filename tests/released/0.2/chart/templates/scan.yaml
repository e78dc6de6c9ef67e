{{- if .Values.scanSchedule }}
{{- $writes := list "list" "create" "patch" "delete" }}
{{- $rules := list
  (dict "apiGroups" (list "openreports.io") "resources" (list "reports" "clusterreports") "verbs" $writes)
  (dict "apiGroups" (list "wgpolicyk8s.io") "resources" (list "policyreports" "clusterpolicyreports") "verbs" $writes) }}
{{- range include "stateguard.ownMatches" . | fromYamlArray }}
  {{- $rules = append $rules (dict "apiGroups" (list (.group | default "")) "resources" (list .resource) "verbs" (list "list")) }}
{{- end }}
{{- $rules = concat (.Files.Get "files/needs.yaml" | fromYaml).scanRbac $rules .Values.extraRbacRules }}
{{- $args := list "scan" "--all-namespaces" "--publish" "--exit-zero"
  "--config=/etc/stateguard/settings/settings.yaml" "--policies=/etc/stateguard/policies" }}
{{- include "stateguard.job" (dict "root" . "name" "stateguard-scan" "container" "scan" "rules" $rules
  "schedule" .Values.scanSchedule "args" $args "mountsSettings" true) }}
{{- end }}
