apiVersion: v1
kind: ConfigMap
metadata:
  name: stateguard
  {{- include "stateguard.metadata" . | nindent 2 }}
data:
  settings.yaml: |
    {{- toYaml .Values.settings | nindent 4 }}
  {{- with .Values.certificates.clientCA }}
  client-ca.crt: {{ quote . }}
  {{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: stateguard-policies
  {{- include "stateguard.metadata" . | nindent 2 }}
{{- with .Values.policies }}
data:
  {{- toYaml . | nindent 2 }}
{{- end }}
