{{- if eq .Values.role "agent" }}
{{- $name := include "pilotage.name" . }}
{{ include "pilotage.account" (dict "root" . "name" $name) }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "pilotage.metadata" (dict "root" . "name" $name) }}
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels: {{- include "pilotage.selector" . | nindent 6 }}
  template:
    {{- $args := list (print "--namespace=" .Release.Namespace) (print "--credentials=" $name) }}
    {{- $ports := list }}
    {{- if .Values.agent.dns.enabled }}
    {{- $args = append $args (print "--dns-listen=" .Values.listenAddress ":5353") }}
    {{- range .Values.agent.dns.addresses }}{{ $args = append $args (print "--name-server-address=" .) }}{{ end }}
    {{- $args = append $args (print "--dns-service=" $name "-dns") }}
    {{- $ports = list (dict "name" "dns-tcp" "containerPort" 5353 "protocol" "TCP") }}
    {{- end }}
    {{- include "pilotage.podTemplate" (dict "root" . "name" $name "args" $args "ports" $ports) | nindent 4 }}
{{- end }}
