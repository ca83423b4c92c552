# A route whose sectionName or port matches no listener brings no policy.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      HTTPRoute/api: {spec: {parentRefs: [{name: web, sectionName: other}, {name: web, port: 81}]}}
    expect: {objects: {a: [Gateway/shop/web]}}
  - apply:
      HTTPRoute/api: {spec: {parentRefs: [{name: web, sectionName: http, port: 80}]}}
    expect: {objects: {a: [Gateway/shop/web, RateLimitPolicy/shop/limit]}}
