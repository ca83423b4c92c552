# Another namespace's route brings its policy only through an HTTP listener that allows it.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      HTTPRoute/blog/api: {spec: {parentRefs: [{namespace: shop, name: web}]}}
      RateLimitPolicy/blog/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
    expect: {objects: {a: [Gateway/shop/web]}}
  - patch:
      Gateway/web: {spec: {listeners: [{name: tcp, protocol: TCP, port: 22, allowedRoutes: {namespaces: {from: All}}}]}}
    expect: {objects: {a: [Gateway/shop/web]}}
  - patch:
      Gateway/web:
        spec: {listeners: [{name: http, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}]}
    expect: {objects: {a: [Gateway/shop/web, RateLimitPolicy/blog/limit]}}
