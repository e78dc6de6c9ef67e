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
