# A backend in another namespace brings the hub's grant, in the clusters' namespaces, until that is revoked.
steps:
  - apply:
      Cluster/a: {}
      ConfigMap/class: {data: {routes: Deliver, downstreamNamespace: "edge-{namespace}"}}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: shop, name: class}}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      HTTPRoute/api: {spec: {rules: [{backendRefs: [{namespace: bank, name: vault, port: 80}]}]}}
      ReferenceGrant/bank/shop:
        spec:
          from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: shop}]
          to: [{group: "", kind: Service, name: vault}, {group: "", kind: Service, name: other}]
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says: ["backendRefs.0.namespace: edge-bank", "spec.from.0.namespace: edge-shop", "spec.to.0.name: vault"]
      never: ["deliveries...name: other"]
  - delete: [ReferenceGrant/bank/shop]
    expect:
      objects: {a: [Gateway/edge-shop/web, HTTPRoute/edge-shop/api]}
      says: [ResolvedRefs=False RefNotPermitted]
