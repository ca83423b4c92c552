# A tenant's Redis goes only to its own clusters, and only with a rate limit.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/own: {}
      Cluster/pilotage-system/common: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
      Secret/pilotage-redis: {stringData: {URL: "redis://192.0.2.9"}}
    expect: {objects: {own: [Gateway/shop/web, AuthPolicy/shop/auth]}}
  - delete: [AuthPolicy/auth]
    apply:
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
    expect:
      objects:
        own:
          - Gateway/shop/web
          - RateLimitPolicy/shop/limit
          - Secret/kuadrant-system/pilotage-redis
          - Limitador/kuadrant-system/limitador
        common: [Gateway/shop/web, RateLimitPolicy/shop/limit]
