# Another namespace's AuthPolicy keeps a cluster out of DNS only once some cluster enforces it.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com, allowedRoutes: {namespaces: {from: All}}}
      HTTPRoute/blog/api: {spec: {parentRefs: [{namespace: shop, name: web}]}}
      AuthPolicy/blog/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: api}}}
    agents:
      a: {addresses: [192.0.2.1], objects: {AuthPolicy: {state: Failed}}}
      b: {addresses: [192.0.2.2], objects: {AuthPolicy: {state: Failed}}}
    expect: {dns: {www.example.com: a=100 b=100}, held: false}
  - agents: {a: {addresses: [192.0.2.1]}}
    expect: {dns: {www.example.com: a=100}}
