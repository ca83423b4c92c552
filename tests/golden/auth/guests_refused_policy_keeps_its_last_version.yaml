# When another namespace's AuthPolicy outgrows its room, the clusters keep the version that they have.
flags: {max-delivery-bytes: 8000}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: http, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}]}
      HTTPRoute/blog/api: {spec: {parentRefs: [{namespace: shop, name: web}]}}
      AuthPolicy/blog/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      AuthPolicy/blog/auth:
        spec: {rules: {authentication: {far-too-many-rules: {apiKey: {selector: {matchLabels: {a: b}}}}}}}
    expect:
      objects: {a: [Gateway/shop/web, AuthPolicy/blog/auth]}
      held: false
      says: [LimitExceeded]
      never: [deliveries...far-too-many-rules]
