# A transform can give each cluster its own rate limit.
steps:
  - apply:
      Cluster/a: {labels: {size: "3"}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      TransformPolicy/change:
        spec:
          kinds: [RateLimitPolicy]
          cel:
            jsonPatch: '[{"op": "replace", "path": "/spec/limits/all/rates/0/limit", "value": 10 * int(cluster.labels.size)}]'
    expect:
      says: ["rates.0.limit: 30$"]
