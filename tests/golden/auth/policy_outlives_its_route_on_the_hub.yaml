# An AuthPolicy stays in the clusters when its HTTPRoute goes missing on the hub, and a rate limit does not.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      HTTPRoute/api: {spec: {parentRefs: [{namespace: shop, name: web}]}}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
  - delete: [HTTPRoute/api]
    expect: {objects: {a: [Gateway/shop/web, AuthPolicy/shop/auth]}}
  - delete: [AuthPolicy/auth]
    expect: {objects: {a: [Gateway/shop/web]}}
