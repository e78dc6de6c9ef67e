{{/* Renders a CronJob that runs stateguard with .args on .schedule, under its own service account with .rules. */}}
{{- define "stateguard.job" -}}
{{- $job := . }}
{{- $name := .name }}
{{- with .root }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  {{- include "stateguard.metadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "stateguard.labels" . | nindent 4 }}
rules:
  {{- toYaml $job.rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "stateguard.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{ $name }}
  {{- include "stateguard.metadata" . | nindent 2 }}
spec:
  schedule: {{ $job.schedule | quote }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 1800
      backoffLimit: 2
      template:
        metadata:
          # These labels differ from the webhook's, so that its Service sends no reviews here.
          labels:
            {{- merge (dict "app.kubernetes.io/name" $name) (include "stateguard.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 12 }}
          {{- with .Values.podAnnotations }}
          annotations: {{ toJson . }}
          {{- end }}
        spec:
          serviceAccountName: {{ $name }}
          restartPolicy: Never
          {{- range $key := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" }}
          {{- with get $job.root.Values $key }}
          {{ $key }}: {{ toJson . }}
          {{- end }}
          {{- end }}
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: {{ $job.container }}
              image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
              imagePullPolicy: {{ .Values.image.pullPolicy }}
              args: {{ toJson $job.args }}
              terminationMessagePolicy: FallbackToLogsOnError
              resources:
                {{- toYaml .Values.resources | nindent 16 }}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              {{- if $job.mountsSettings }}
              volumeMounts:
                - {name: settings, mountPath: /etc/stateguard/settings, readOnly: true}
                - {name: policies, mountPath: /etc/stateguard/policies, readOnly: true}
          volumes:
            - {name: settings, configMap: {name: stateguard}}
            - {name: policies, configMap: {name: stateguard-policies}}
              {{- end }}
{{- end }}
{{- end }}
