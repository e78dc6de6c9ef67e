{{- $mode := .Values.certificates.mode }}
{{- if and .Values.hostNetwork (eq (int .Values.port) 10250) }}
  {{- fail "with hostNetwork, set another port: the kubelet has 10250" }}
{{- end }}
{{- if .Values.hostNetwork }}
  {{- $level := dig "metadata" "labels" "pod-security.kubernetes.io/enforce" "privileged" (lookup "v1" "Namespace" "" .Release.Namespace) }}
  {{- if ne $level "privileged" }}
    {{- fail (printf "the Pod Security level %s forbids hostNetwork. First run: kubectl label --overwrite namespace %s pod-security.kubernetes.io/enforce=privileged" $level .Release.Namespace) }}
  {{- end }}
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
      annotations:
        # A kubelet takes up to a minute to sync a ConfigMap. With new pods, `--wait` returns once the settings apply.
        {{- $checksum := list .Values.settings .Values.policies .Values.certificates.clientCA | toJson | sha256sum }}
        {{- merge (dict "checksum/config" $checksum) .Values.podAnnotations | toYaml | nindent 8 }}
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
      # No user id is set, because the image has one, and OpenShift assigns its own.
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
            - --namespace={{ .Release.Namespace }}
            - --drain-seconds={{ .Values.drainSeconds }}
            - --config=/etc/stateguard/config/settings.yaml
            - --policies=/etc/stateguard/policies
            - --last-good=/etc/stateguard/last-good/files.json
            {{- if include "stateguard.ownedByNamespace" . }}
            - --owner-namespace={{ .Release.Namespace }}
            {{- end }}
            {{- if eq $mode "self" }}
            - --cert-secret={{ .Release.Namespace }}/stateguard-certs
            - --dns-name=stateguard.{{ .Release.Namespace }}.svc
            {{- else }}
            - --tls-cert=/etc/stateguard/tls/tls.crt
            - --tls-key=/etc/stateguard/tls/tls.key
            {{- end }}
            {{- if and (ne $mode "self") (not (include "stateguard.injected" .)) }}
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
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/stateguard/config, readOnly: true}
            - {name: policies, mountPath: /etc/stateguard/policies, readOnly: true}
            - {name: last-good, mountPath: /etc/stateguard/last-good}
            {{- if ne $mode "self" }}
            - {name: tls, mountPath: /etc/stateguard/tls, readOnly: true}
            {{- end }}
      volumes:
        - {name: config, configMap: {name: stateguard}}
        - {name: policies, configMap: {name: stateguard-policies}}
        - {name: last-good, emptyDir: {medium: Memory, sizeLimit: 16Mi}}
        {{- if ne $mode "self" }}
        - name: tls
          secret:
            secretName: {{ eq $mode "secret" | ternary .Values.certificates.secretName "stateguard-tls" | required "set certificates.secretName" }}
            # This is 0440. The kubelet makes root the owner, and the image's user is in root's group.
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
