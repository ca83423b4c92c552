# A route whose parent is a ListenerSet brings its policy to that set's Gateway.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
      RateLimitPolicy/blog/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      HTTPRoute/blog/api: {spec: {parentRefs: [{kind: ListenerSet, name: www}]}}
    expect: {objects: {a: [Gateway/shop/web, RateLimitPolicy/blog/limit, ListenerSet/blog/www]}}
