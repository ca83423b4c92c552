# Keeps an address whose verdict has changed `flaps` times within an hour out of DNS, until it has been healthy for
# `hold` without a break.
apiVersion: pilotage.dev/v1alpha1
kind: DNSHealthCheck
metadata:
  name: hold-down
spec:
  targetRefs: [{name: web}]
  path: /healthz
  tick: 1m
  params: {flaps: 4, hold: 15m}
  cel:
    weight: >-
      endpoint.healthy && (endpoint.flaps < params.flaps || now - endpoint.since >= duration(params.hold))
        ? endpoint.weight : 0
