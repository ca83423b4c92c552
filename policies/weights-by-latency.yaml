# Gives each healthy address a share that falls with the time that its probe takes, as measured from the hub. Anything
# quicker than `floor` milliseconds counts as that, and so does an address that has not been timed yet.
apiVersion: pilotage.dev/v1alpha1
kind: DNSHealthCheck
metadata:
  name: weights-by-latency
spec:
  targetRefs: [{name: web}]
  path: /healthz
  params: {floor: 20}
  cel:
    variables:
      - name: millis
        expression: math.greatest(params.floor, endpoint.latency.getMilliseconds())
    weight: >-
      endpoint.healthy ? math.least(endpoint.weight, math.greatest(1, endpoint.weight * params.floor / variables.millis)) : 0
