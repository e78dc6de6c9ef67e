{{/* A cluster has one stateguard, so names do not depend on the release. */}}
{{- define "stateguard.selector" -}}
app.kubernetes.io/name: stateguard
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "stateguard.labels" -}}
{{ include "stateguard.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "stateguard.metadata" -}}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "stateguard.labels" . | nindent 2 }}
{{- end }}

{{/* This is not empty while the trash is on. */}}
{{- define "stateguard.trash" -}}
{{- if dig "enabled" true (.Values.settings.trash | default dict) }}true{{ end }}
{{- end }}

{{/* This is not empty if the history is on. */}}
{{- define "stateguard.history" -}}
{{- if dig "enabled" true (.Values.settings.history | default dict) }}true{{ end }}
{{- end }}

{{/* This is not empty if deletes are refused while stateguard is down. It mirrors Settings::HoldsDeletes. */}}
{{- define "stateguard.holdsDeletes" -}}
{{- $asOf := .Values.settings.policiesAsOf | default "0.3" }}
{{- if and (include "stateguard.trash" .) (not .Values.settings.failOpen) (semverCompare ">=0.3.0" $asOf) }}true{{ end }}
{{- end }}

{{/* An upgrade with --reuse-values lacks the value, and still gets the default. */}}
{{- define "stateguard.ownedByNamespace" -}}
{{- if ne (toString .Values.ownedByNamespace) "false" }}true{{ end }}
{{- end }}

{{/*
This is not empty if cert-manager's injector fills in the CA bundles. The injector would drop the CA of pods that still
run in another mode, so the server does that job from the upgrade that changes the mode until the next upgrade.
*/}}
{{- define "stateguard.injected" -}}
{{- if eq .Values.certificates.mode "certManager" }}
  {{- $running := lookup "apps/v1" "Deployment" .Release.Namespace "stateguard" }}
  {{- $secrets := list }}
  {{- range dig "spec" "template" "spec" "volumes" list $running }}{{ $secrets = append $secrets (dig "secret" "secretName" "" .) }}{{ end }}
  {{- if or (not $running) (has "stateguard-tls" $secrets) }}true{{ end }}
{{- end }}
{{- end }}
