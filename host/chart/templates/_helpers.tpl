{{/* host/cli/src/install makes the same objects for `pilotage manifests`, and a test compares the two. */}}

{{/* The prefix of the objects' names. It does not include the release's name. */}}
{{- define "pilotage.name" -}}
{{- if eq .Values.role "agent" -}}
{{ required "agent.credentials must name the Secret that `pilotage cluster register --credentials-only` made" .Values.agent.credentials }}
{{- else -}}
pilotage{{ with .Values.instance }}-{{ . }}{{ end }}
{{- end -}}
{{- end }}

{{- define "pilotage.controller" -}}
kuadrant.io/traffic-controller{{ with .Values.instance }}/{{ . }}{{ end }}
{{- end }}

{{- define "pilotage.selector" -}}
app.kubernetes.io/name: pilotage
app.kubernetes.io/component: {{ .Values.role }}
app.kubernetes.io/instance: {{ include "pilotage.name" . | quote }}
{{- end }}

{{/* An object's metadata. Takes root and name, and optionally global (no namespace), labels and annotations. */}}
{{- define "pilotage.metadata" -}}
{{- $own := include "pilotage.selector" .root | fromYaml -}}
{{- $_ := set $own "app.kubernetes.io/version" .root.Chart.AppVersion -}}
metadata:
  name: {{ .name | quote }}
  {{- if not .global }}
  namespace: {{ .root.Release.Namespace | quote }}
  {{- end }}
  labels: {{ merge $own (.labels | default dict) | toJson }}
  {{- with .annotations }}
  annotations: {{ toJson . }}
  {{- end }}
{{- end }}

{{/* The file name for a PEM. It is a hash of the content, so a change alters the arguments and restarts the Pods. */}}
{{- define "pilotage.pemFile" -}}
{{ sha256sum . | trunc 16 }}.pem
{{- end }}

{{/* A ClusterRole. Takes root, name and role (a key of files/roles.yaml), and optionally further rules. */}}
{{- define "pilotage.clusterRole" -}}
{{- $role := get (.root.Files.Get "files/roles.yaml" | fromYaml) .role -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "pilotage.metadata" (dict "root" .root "name" .name "global" true) }}
rules:
  {{- range concat $role.rules (.rules | default list) }}
  - {{ toJson . }}
  {{- end }}
  {{- range $kind := .root.Values.attachedKinds }}
  {{- $group := (splitn "." 3 (dir $kind))._2 }}
  {{- with $role.attached }}
  - {{ dict "apiGroups" (list $group) "resources" (list (base $kind)) "verbs" . | toJson }}
  {{- end }}
  {{- with $role.attachedStatus }}
  - {{ dict "apiGroups" (list $group) "resources" (list (print (base $kind) "/status")) "verbs" . | toJson }}
  {{- end }}
  {{- end }}
{{- end }}

{{/* The ServiceAccount of the hub or agent, and its role. Takes root and name, and optionally further rules. */}}
{{- define "pilotage.account" -}}
apiVersion: v1
kind: ServiceAccount
{{ include "pilotage.metadata" (dict "root" .root "name" .name "annotations" .root.Values.serviceAccountAnnotations) }}
---
{{ include "pilotage.clusterRole" (dict "root" .root "name" .name "role" .root.Values.role "rules" .rules) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
{{ include "pilotage.metadata" (dict "root" .root "name" (print .name ":" .root.Release.Namespace) "global" true) }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .name | quote }}
subjects:
  - kind: ServiceAccount
    namespace: {{ .root.Release.Namespace | quote }}
    name: {{ .name | quote }}
{{- end }}

{{/* The Service of a name server. Takes root, and dns, which is the section of the values that describes it. */}}
{{- define "pilotage.dnsService" -}}
{{- $annotations := merge dict (.dns.serviceAnnotations | default dict) }}
{{- if eq .dns.serviceType "LoadBalancer" }}
{{- /* AWS's load balancer controller needs this for a Service that has one port for both TCP and UDP. */}}
{{- $annotations = merge $annotations (dict "service.beta.kubernetes.io/aws-load-balancer-enable-tcp-udp-listener" "true") }}
{{- end -}}
apiVersion: v1
kind: Service
{{ include "pilotage.metadata" (dict "root" .root "name" (print (include "pilotage.name" .root) "-dns") "annotations" $annotations) }}
spec:
  type: {{ .dns.serviceType }}
  selector: {{- include "pilotage.selector" .root | nindent 4 }}
  ports:
    {{- /* Two container ports with one number collide in a strategic merge, so the Pod names only one. */}}
    - {name: dns-udp, port: 53, targetPort: 5353, protocol: UDP}
    - {name: dns-tcp, port: 53, targetPort: 5353, protocol: TCP}
{{- end }}

{{/* The Pod template. Takes root, name and args, and optionally ports, volumes, volumeMounts and spread. */}}
{{- define "pilotage.podTemplate" -}}
{{- $values := .root.Values -}}
{{- $own := get $values $values.role -}}
{{- $selector := include "pilotage.selector" .root | fromYaml -}}
metadata:
  labels: {{ merge dict $selector ($values.pod.labels | default dict) | toJson }}
  {{- with $values.pod.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  serviceAccountName: {{ .name | quote }}
  {{- range $field := list "securityContext" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
  {{- with get $values.pod $field }}
  {{ $field }}: {{ toJson . }}
  {{- end }}
  {{- end }}
  {{- with $values.imagePullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- if .spread }}
  topologySpreadConstraints:
    {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
    - maxSkew: 1
      topologyKey: {{ . }}
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels: {{ toJson $selector }}
    {{- end }}
  {{- end }}
  {{- with concat (.volumes | default list) $values.pod.volumes }}
  volumes: {{ toJson . }}
  {{- end }}
  containers:
    - name: {{ $values.role }}
      image: {{ regexMatch "[:@][^/]*$" $values.image | ternary $values.image (print $values.image ":" .root.Chart.AppVersion) | quote }}
      imagePullPolicy: {{ $values.imagePullPolicy }}
      args:
        - {{ $values.role }}
        {{- range .args }}
        - {{ toJson . }}
        {{- end }}
        - "--metrics-listen={{ $values.listenAddress }}:8080"
        - --log-format={{ $values.logFormat }}
        {{- with $values.otlpEndpoint }}
        - {{ print "--otlp-endpoint=" . | toJson }}
        {{- end }}
        {{- range $values.attachedKinds }}
        - --attached-kind={{ . }}
        {{- end }}
        {{- range $own.extraArgs }}
        - {{ toJson . }}
        {{- end }}
      env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        {{- range $values.pod.env }}
        - {{ toJson . }}
        {{- end }}
      ports:
        - {name: metrics, containerPort: 8080, protocol: TCP}
        {{- range .ports }}
        - {{ toJson . }}
        {{- end }}
      livenessProbe:
        httpGet: {path: /healthz, port: metrics}
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: {path: /readyz, port: metrics}
        timeoutSeconds: 5
        periodSeconds: 5
      {{- with $own.resources }}
      resources: {{ toJson . }}
      {{- end }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities:
          drop: [ALL]
      {{- with concat (.volumeMounts | default list) $values.pod.volumeMounts }}
      volumeMounts: {{ toJson . }}
      {{- end }}
{{- end }}
