{{- if eq .Values.role "hub" }}
{{- $name := include "pilotage.name" . }}
{{- $hub := .Values.hub }}
{{- $plugins := .Values.plugins }}

{{- $args := list (print "--controller-name=" (include "pilotage.controller" .)) (print "--hub-namespace=" .Release.Namespace) }}
{{- $args = concat $args (list "--identity=$(POD_NAME)" (print "--agent-role=" $name "-agent") "--plugin-cache=/var/cache/pilotage") }}
{{- with $hub.linger }}{{ $args = append $args (print "--linger=" .) }}{{ end }}
{{- with $hub.clusterNamespace }}{{ $args = append $args (print "--cluster-namespace=" .) }}{{ end }}
{{- with $hub.gatewaySelector }}{{ $args = append $args (print "--gateway-selector=" .) }}{{ end }}
{{- with $hub.namespaceSelector }}{{ $args = append $args (print "--namespace-selector=" .) }}{{ end }}
{{- if $hub.namedZonesOnly }}{{ $args = append $args "--named-zones-only" }}{{ end }}
{{- if not $hub.tenantClusters }}{{ $args = append $args "--no-tenant-clusters" }}{{ end }}
{{- if $hub.requireDomainGrants }}{{ $args = append $args "--require-domain-grants" }}{{ end }}
{{- range $plugins.allowedRegistries }}{{ $args = append $args (print "--allow-registry=" .) }}{{ end }}
{{- if $plugins.publicKeys }}{{ $args = append $args "--require-signatures" }}{{ end }}

{{- $trust := dict }}
{{- range $plugins.publicKeys }}
{{- $_ := set $trust (include "pilotage.pemFile" .) . }}
{{- $args = append $args (print "--plugin-key=/etc/pilotage/" (include "pilotage.pemFile" .)) }}
{{- end }}
{{- with $plugins.registryCA }}
{{- $_ := set $trust (include "pilotage.pemFile" .) . }}
{{- $args = append $args (print "--registry-ca=/etc/pilotage/" (include "pilotage.pemFile" .)) }}
{{- end }}

{{- $ports := list }}
{{- if .Values.dns.enabled }}
{{- $args = append $args (print "--dns-listen=" .Values.listenAddress ":5353") }}
{{- range .Values.dns.nameServers }}{{ $args = append $args (print "--name-server=" .) }}{{ end }}
{{- range .Values.dns.addresses }}{{ $args = append $args (print "--name-server-address=" .) }}{{ end }}
{{- $ports = append $ports (dict "name" "dns-tcp" "containerPort" 5353 "protocol" "TCP") }}
{{- end }}
{{- if .Values.webhook.enabled }}
{{- $args = append $args (print "--webhook-listen=" .Values.listenAddress ":" (int .Values.webhook.port)) }}
{{- $args = concat $args (list (print "--webhook-service=" $name "-webhook") (print "--webhook-configuration=" $name)) }}
{{- $ports = append $ports (dict "name" "webhook" "containerPort" (int .Values.webhook.port) "protocol" "TCP") }}
{{- end }}

{{- $volumes := list (dict "name" "cache" "emptyDir" (dict "sizeLimit" $plugins.cacheVolumeSize)) }}
{{- with $plugins.cacheClaim }}
{{- $volumes = list (dict "name" "cache" "persistentVolumeClaim" (dict "claimName" .)) }}
{{- /* A new volume belongs to root, and only an fsGroup lets the hub write to it. OpenShift assigns one itself. */}}
{{- $security := $.Values.pod.securityContext | default dict }}
{{- if not (or $security.fsGroup ($.Capabilities.APIVersions.Has "security.openshift.io/v1")) }}
{{- $_ := set $.Values.pod "securityContext" (set $security "fsGroup" ($security.runAsGroup | default 65532)) }}
{{- end }}
{{- end }}
{{- $mounts := list (dict "name" "cache" "mountPath" "/var/cache/pilotage") }}
{{- if $trust }}
{{- $volumes = append $volumes (dict "name" "trust" "configMap" (dict "name" (print $name "-trust"))) }}
{{- $mounts = append $mounts (dict "name" "trust" "mountPath" "/etc/pilotage" "readOnly" true) }}
---
apiVersion: v1
kind: ConfigMap
{{ include "pilotage.metadata" (dict "root" . "name" (print $name "-trust")) }}
data: {{ toJson $trust }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "pilotage.metadata" (dict "root" . "name" (print $name "-hub")) }}
spec:
  replicas: {{ $hub.replicas }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {{- include "pilotage.selector" . | nindent 6 }}
  template:
    {{- $pod := dict "root" . "name" (print $name "-hub") "args" $args "ports" $ports "volumes" $volumes "volumeMounts" $mounts "spread" true }}
    {{- include "pilotage.podTemplate" $pod | nindent 4 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "pilotage.metadata" (dict "root" . "name" (print $name "-hub")) }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "pilotage.selector" . | nindent 6 }}
{{- end }}
