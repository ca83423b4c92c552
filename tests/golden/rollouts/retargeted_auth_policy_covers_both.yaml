# A cluster that is behind keeps the old target of an AuthPolicy protected.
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
      AuthPolicy/auth: {spec: {targetRef: {sectionName: web}}}
    run: true
    expect:
      says: ["deliveries.b.objects.1.spec.targetRef.sectionName: admin", "deliveries.b.objects.2.spec.targetRef.sectionName: web"]
