# A cluster that a transform holds keeps its Redis.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      Secret/pilotage-redis: {stringData: {URL: "redis://192.0.2.9"}}
  - apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: remove, path: "/spec/nope"}]}}
    expect:
      held: PolicyFailed
      says: [secretCopies.shop/pilotage-redis]
