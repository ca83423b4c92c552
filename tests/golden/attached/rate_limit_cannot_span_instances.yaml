# A rate limit on a route with parents on two instances of the hub is refused, and its AuthPolicy is not.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      GatewayClass/other: {spec: {controllerName: kuadrant.io/traffic-controller/unstable}}
      Gateway/second: {spec: {gatewayClassName: other}}
      HTTPRoute/api: {spec: {parentRefs: [{namespace: shop, name: web}, {namespace: shop, name: second}]}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}}}
    expect:
      objects: {a: [Gateway/shop/web, AuthPolicy/shop/auth]}
      says: [counters would not be shared]
