# A Redis Secret without a URL leaves each cluster to count for itself.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      Secret/pilotage-redis: {stringData: {url: x}}
    expect:
      objects: {a: [Gateway/shop/web, RateLimitPolicy/shop/limit]}
      says: [has no URL]
