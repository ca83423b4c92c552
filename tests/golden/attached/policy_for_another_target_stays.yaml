# A policy whose target does not exist, in its own namespace, is not delivered.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: other}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      RateLimitPolicy/bank/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
    expect:
      objects: {a: [Gateway/shop/web]}
      says: [RateLimitPolicy/bank/limit...Accepted=False TargetNotFound]
