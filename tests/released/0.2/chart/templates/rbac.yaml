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
  {{- concat $needs.rbac (ternary $needs.trashRbac list (not (empty .Values.settings.trash))) .Values.extraRbacRules | toYaml | nindent 2 }}
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  {{- if ne .Values.certificates.mode "certManager" }}
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [stateguard]
    verbs: [get, patch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [zzz-stateguard]
    verbs: [get, patch]
  {{- end }}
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
