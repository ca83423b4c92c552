# A policy that targets an HTTPRoute goes with the route's Gateway, after the Gateway's own policies.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      HTTPRoute/api: {spec: {parentRefs: [{namespace: shop, name: web}]}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
    expect: {objects: {a: [Gateway/shop/web, AuthPolicy/shop/auth, RateLimitPolicy/shop/limit]}}
