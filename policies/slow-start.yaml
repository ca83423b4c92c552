# Gives an address that is new, or has just recovered, a share that grows to its full weight over `ramp`.
apiVersion: pilotage.dev/v1alpha1
kind: DNSHealthCheck
metadata:
  name: slow-start
spec:
  targetRefs: [{name: web}]
  path: /healthz
  tick: 30s
  params: {ramp: 5m}
  cel:
    variables:
      - name: ramped
        expression: endpoint.weight * (now - endpoint.since).getSeconds() / duration(params.ramp).getSeconds()
    weight: 'endpoint.healthy ? math.least(endpoint.weight, math.greatest(1, variables.ramped)) : 0'
