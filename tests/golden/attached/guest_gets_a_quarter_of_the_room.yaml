# Another namespace's policies can take only a quarter of the room for attached policies.
flags: {max-delivery-bytes: 6400}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: http, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}]}
      HTTPRoute/blog/api: {spec: {parentRefs: [{namespace: shop, name: web}]}}
      RateLimitPolicy/blog/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
    expect:
      objects: {a: [Gateway/shop/web, RateLimitPolicy/shop/limit]}
      says: [RateLimitPolicy/blog/limit...LimitExceeded]
