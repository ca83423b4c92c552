{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $isHub := eq .Values.role "hub" }}
{{- $ports := list }}
{{- if ($isHub | ternary .Values.dns .Values.agent.dns).enabled }}
{{- $ports = list (dict "port" 5353 "protocol" "TCP") (dict "port" 5353 "protocol" "UDP") }}
{{- end }}
{{- if and $isHub .Values.webhook.enabled }}
{{- $ports = append $ports (dict "port" (int .Values.webhook.port) "protocol" "TCP") }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "pilotage.metadata" (dict "root" . "name" (include "pilotage.name" .)) }}
spec:
  podSelector:
    matchLabels: {{- include "pilotage.selector" . | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    - ports: [{port: 8080, protocol: TCP}]
      {{- with $policy.metricsFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- with $ports }}
    - ports: {{ toJson . }}
    {{- end }}
  {{- with $policy.egress }}
  egress: {{ toJson . }}
  {{- end }}
{{- end }}
