# The admin's Redis goes with a rate limit to the shared clusters, and not to a tenant's own.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/own: {}
      Cluster/pilotage-system/common: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      Secret/pilotage-system/pilotage-redis: {stringData: {URL: "redis://:hunter2@192.0.2.9", other: x}}
    expect:
      objects:
        common:
          - Gateway/shop/web
          - RateLimitPolicy/shop/limit
          - Secret/kuadrant-system/pilotage-redis
          - Limitador/kuadrant-system/limitador
        own: [Gateway/shop/web, RateLimitPolicy/shop/limit]
      says: ["storage.redis.configSecretRef.name: pilotage-redis$", "(Opaque with URL)"]
      never: [hunter2]
