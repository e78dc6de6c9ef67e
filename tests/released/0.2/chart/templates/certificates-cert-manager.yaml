{{- if eq .Values.certificates.mode "certManager" }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: stateguard
  {{- include "stateguard.metadata" . | nindent 2 }}
spec:
  secretName: stateguard-tls
  dnsNames: [stateguard.{{ .Release.Namespace }}.svc]
  privateKey: {algorithm: ECDSA, rotationPolicy: Always}
  issuerRef: {{ .Values.certificates.issuerRef | default (dict "name" "stateguard-ca") | toJson }}
{{- if not .Values.certificates.issuerRef }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: stateguard-self-signed
  {{- include "stateguard.metadata" . | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: stateguard-ca
  {{- include "stateguard.metadata" . | nindent 2 }}
spec:
  isCA: true
  commonName: stateguard CA
  secretName: stateguard-ca
  duration: 87600h
  # A renewed CA keeps its key, so that what it has signed stays valid.
  privateKey: {algorithm: ECDSA, rotationPolicy: Never}
  issuerRef: {name: stateguard-self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: stateguard-ca
  {{- include "stateguard.metadata" . | nindent 2 }}
spec:
  ca: {secretName: stateguard-ca}
{{- end }}
{{- end }}
