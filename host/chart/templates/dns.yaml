{{- $dns := eq .Values.role "hub" | ternary .Values.dns .Values.agent.dns }}
{{- if $dns.enabled }}
{{ include "pilotage.dnsService" (dict "root" . "dns" $dns) }}
{{- end }}
