# An AuthPolicy that is deleted together with its listener stays wherever that listener does.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
            - {name: admin, protocol: HTTP, port: 80, hostname: admin.example.com}
      RolloutPolicy/stages:
        spec: {stages: [{count: 1, approval: true}]}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web, sectionName: admin}}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    delete: [AuthPolicy/auth]
    run: true
    expect:
      objects: {a: [Gateway/shop/web], b: [Gateway/shop/web, AuthPolicy/shop/auth]}
