{{- $mode := .Values.certificates.mode }}
{{- if and .Values.hostNetwork (eq (int .Values.port) 10250) }}
  {{- fail "with hostNetwork, set another port: the kubelet has 10250" }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: stateguard
  {{- include "stateguard.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "stateguard.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "stateguard.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: stateguard
      terminationGracePeriodSeconds: {{ add .Values.drainSeconds 25 }}
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      {{- end }}
      {{- range $key := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $key }}
      {{ $key }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "stateguard.selector" $ | nindent 14 }}
        {{- end }}
      # No user id: the image has one, and OpenShift assigns its own.
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: stateguard
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --listen=:{{ .Values.port }}
            - --metrics-listen=:{{ .Values.metrics.port }}
            - --drain-seconds={{ .Values.drainSeconds }}
            - --config=/etc/stateguard/config/settings.yaml
            - --policies=/etc/stateguard/policies
            {{- if eq $mode "self" }}
            - --cert-secret={{ .Release.Namespace }}/stateguard-certs
            - --dns-name=stateguard.{{ .Release.Namespace }}.svc
            {{- else }}
            - --tls-cert=/etc/stateguard/tls/tls.crt
            - --tls-key=/etc/stateguard/tls/tls.key
            {{- end }}
            {{- if eq $mode "secret" }}
            - --ca-file=/etc/stateguard/tls/ca.crt
            {{- end }}
            {{- if .Values.certificates.clientCA }}
            - --client-ca=/etc/stateguard/config/client-ca.crt
            {{- end }}
          ports:
            - {name: webhook, containerPort: {{ .Values.port }}}
            - {name: metrics, containerPort: {{ .Values.metrics.port }}}
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/stateguard/config, readOnly: true}
            - {name: policies, mountPath: /etc/stateguard/policies, readOnly: true}
            {{- if ne $mode "self" }}
            - {name: tls, mountPath: /etc/stateguard/tls, readOnly: true}
            {{- end }}
      volumes:
        - {name: config, configMap: {name: stateguard}}
        - {name: policies, configMap: {name: stateguard-policies}}
        {{- if ne $mode "self" }}
        - name: tls
          secret:
            secretName: {{ eq $mode "secret" | ternary .Values.certificates.secretName "stateguard-tls" | required "set certificates.secretName" }}
            # 0440: the kubelet makes root the owner, and the image's user is in root's group.
            defaultMode: 288
        {{- end }}
{{- if and .Values.podDisruptionBudget (gt (int .Values.replicas) 1) }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stateguard
  {{- include "stateguard.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "stateguard.selector" . | nindent 6 }}
{{- end }}
