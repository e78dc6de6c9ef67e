{{/* Returns the `match` entries of the packs in .Values.policies. The server reports any other mistake in a pack. */}}
{{- define "stateguard.ownMatches" -}}
{{- $matches := list }}
{{- range $file, $text := .Values.policies }}
  {{- range regexSplit "(?m)^---" $text -1 }}
    {{- $match := (fromYaml .).match | default list }}
    {{- range ternary $match (list $match) (kindIs "slice" $match) }}
      {{- $forbidden := and (not .group) (has .resource (list "pods" "nodes" "secrets" "events")) }}
      {{- if or $forbidden (not (regexMatch "^[a-z0-9.-]+$" (print (.group | default "") (.resource | default "*")))) }}
        {{- fail (printf "policies.%s: stateguard cannot guard the resource %v" $file .resource) }}
      {{- end }}
      {{- $matches = append $matches . }}
    {{- end }}
  {{- end }}
{{- end }}
{{- toYaml $matches }}
{{- end }}

{{/* Adds a rule to the list .to of .needs, for those of .operations that the lists .unless do not cover yet. */}}
{{- define "stateguard.addRule" -}}
{{- $versions := .of.versions | default "*" }}
{{- $rule := dict "apiGroups" (list (.of.group | default "")) "resources" (list (print .of.resource (.suffix | default ""))) }}
{{- $_ := set $rule "apiVersions" (ternary $versions (list $versions) (kindIs "slice" $versions)) }}
{{- $_ := set $rule "scope" (ternary "Cluster" "Namespaced" (eq (toString .of.namespaced) "false")) }}
{{- $operations := .operations }}
{{- range .unless }}
  {{- range $known := get $.needs . }}
    {{- $covers := or (has "*" $known.apiVersions) (eq (len (uniq (concat $known.apiVersions $rule.apiVersions))) (len $known.apiVersions)) }}
    {{- if and $covers (deepEqual $known.apiGroups $rule.apiGroups) (has (first $rule.resources) $known.resources) }}
      {{- range $known.operations }}{{ $operations = without $operations . }}{{ end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if $operations }}
  {{- $_ := set .needs .to (append (get .needs .to) (set $rule "operations" $operations)) }}
{{- end }}
{{- end }}

{{/* Returns files/needs.yaml, which is generated from the built-in packs, with the resources that the values add. */}}
{{- define "stateguard.needs" -}}
{{- $needs := .Files.Get "files/needs.yaml" | fromYaml }}
{{- $added := .Values.extraResources | default list }}
{{- $refined := list }}
{{- range $added }}{{ $refined = append $refined (list .group .resource) }}{{ end }}
{{- range include "stateguard.ownMatches" . | fromYamlArray }}
  {{- if not (has (list .group .resource) $refined) }}
    {{- $added = append $added (merge (dict "failOpen" true "deletes" true "repairs" true) .) }}
  {{- end }}
{{- end }}
{{- range .Values.settings.genericResources }}
  {{- $added = append $added (merge (dict "failOpen" true "deletes" (has "DELETE" $needs.genericOperations)) .) }}
{{- end }}
{{- range $added }}
  {{- $to := dict "needs" $needs "of" . }}
  {{- $validating := list "closed" "open" "whole" }}
  {{- if not .failOpen }}
    {{- include "stateguard.addRule" (merge (dict "to" "closed" "unless" (list "closed") "operations" (list "UPDATE")) $to) }}
  {{- end }}
  {{- include "stateguard.addRule" (merge (dict "to" "open" "unless" $validating "operations" (list "CREATE" "UPDATE")) $to) }}
  {{- if .deletes }}
    {{- include "stateguard.addRule" (merge (dict "to" "deletes" "unless" (list "deletes" "claimDeletes") "operations" (list "DELETE")) $to) }}
  {{- end }}
  {{- if .scale }}
    {{- include "stateguard.addRule" (merge (dict "to" "open" "unless" $validating "operations" (list "UPDATE") "suffix" "/scale") $to) }}
  {{- end }}
  {{- if .repairs }}
    {{- include "stateguard.addRule" (merge (dict "to" "mutating" "unless" (list "mutating" "whole") "operations" (list "CREATE" "UPDATE")) $to) }}
  {{- end }}
  {{- $_ := set $needs "rbac" (append $needs.rbac (dict "apiGroups" (list (.group | default "")) "resources" (list .resource) "verbs" (list "get" "list"))) }}
{{- end }}
{{- with .Values.protectGroups }}
  {{- $_ := set (first $needs.protected) "apiGroups" . }}
  {{- $_ := set $needs "protected" (concat $needs.protected $needs.deletes) }}
{{- end }}
{{- toYaml $needs }}
{{- end }}

{{/* Turns a list of globs into a quoted regular expression. */}}
{{- define "stateguard.regex" -}}
{{- $alternatives := list }}
{{- range . }}
  {{- $alternatives = append $alternatives (regexQuoteMeta . | replace "\\*" ".*" | replace "#" "[0-9]+") }}
{{- end }}
{{- printf "^(%s)$" (join "|" $alternatives) | toRawJson }}
{{- end }}

{{/* Fills in the generated webhooks of the configuration .name. The server or cert-manager adds the caBundle. */}}
{{- define "stateguard.webhooks" -}}
{{- $needs := include "stateguard.needs" .root | fromYaml }}
{{- $settings := .root.Values.settings }}
{{- $exempt := $settings.exempt | default dict }}
{{- $leftAlone := concat (list "kube-system" .root.Release.Namespace) ($exempt.namespaces | default list) | uniq | sortAlpha }}
{{- $enforces := has ($settings.defaultMode | default "enforce") (list "enforce" "strict") | toString }}
{{- $webhooks := list }}
{{- range $needs.webhooks }}
  {{- if eq .configuration $.name }}
    {{- $service := dict "name" "stateguard" "namespace" $.root.Release.Namespace "port" $.root.Values.service.port "path" .path }}
    {{- $tests := list (dict "key" "kubernetes.io/metadata.name" "operator" "NotIn" "values" $leftAlone) (get .modeTest ($settings.defaultMode | default "enforce")) }}
    {{- range .labelTests }}
      {{- if not (and $settings.secrets (eq .key "stateguard.dev/secrets")) }}{{ $tests = append $tests . }}{{ end }}
    {{- end }}
    {{- if eq .rules "probe" }}
      {{- $tests = list (dict "key" "kubernetes.io/metadata.name" "operator" "In" "values" (list $.root.Release.Namespace)) }}
    {{- end }}
    {{- $webhook := merge (dict "clientConfig" (dict "service" $service) "rules" (get $needs .rules) "namespaceSelector" (dict "matchExpressions" $tests)) .webhook }}
    {{- if or $settings.failOpen (and .holdsDeletes (not (include "stateguard.holdsDeletes" $.root))) }}
      {{- $_ := set $webhook "failurePolicy" "Ignore" }}
    {{- end }}
    {{- range $webhook.matchConditions }}
      {{- $_ := set . "expression" (.expression | replace "ENFORCES_BY_DEFAULT" $enforces | replace "EXEMPT_GROUPS" (include "stateguard.regex" $exempt.groups) | replace "EXEMPT_USERS" (include "stateguard.regex" $exempt.users)) }}
    {{- end }}
    {{- $webhooks = append $webhooks $webhook }}
  {{- end }}
{{- end }}
{{- toYaml $webhooks }}
{{- end }}
