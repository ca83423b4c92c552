# Where a route also has another controller's Gateway, the hub reports under conditions of its own.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      GatewayClass/other: {spec: {controllerName: istio.io/gateway-controller}}
      Gateway/second: {spec: {gatewayClassName: other}}
      HTTPRoute/api: {spec: {parentRefs: [{namespace: shop, name: web}, {namespace: shop, name: second}]}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
    expect:
      objects: {a: [Gateway/shop/web, RateLimitPolicy/shop/limit]}
      says: [".pilotage.dev/Accepted=True"]
