{{- define "stateguard.webhookMetadata" -}}
labels:
  {{- include "stateguard.labels" . | nindent 2 }}
annotations:
  # Without this, AKS rewrites the namespace selectors, and each upgrade or sync reverts that.
  admissions.enforcer/disabled: "true"
{{- if include "stateguard.injected" . }}
  cert-manager.io/inject-ca-from: {{ .Release.Namespace }}/stateguard
{{- end }}
{{- end }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: stateguard
  {{- include "stateguard.webhookMetadata" . | nindent 2 }}
webhooks:
  {{- include "stateguard.webhooks" (dict "root" . "name" "stateguard") | nindent 2 }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  # Mutating configurations run in name order, and this one has to see what the others made of an edit.
  name: zzz-stateguard
  {{- include "stateguard.webhookMetadata" . | nindent 2 }}
webhooks:
  {{- include "stateguard.webhooks" (dict "root" . "name" "zzz-stateguard") | nindent 2 }}
