# A virtual Gateway takes no attached policy.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {ingressClass: nginx}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
    expect:
      objects: {a: [Gateway/shop/web]}
      says: [the gateway is virtual]
