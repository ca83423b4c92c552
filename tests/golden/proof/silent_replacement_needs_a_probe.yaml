# A replacement whose agent falls silent takes over only once a probe shows that it serves.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    agents: {b: {addresses: [192.0.2.2]}}
    provider: pending
  - agents: {b: silent}
    provider: works
    expect:
      dns: {www.example.com: a=100 b=100}
      says: ["its agent is silent, and no probe shows that it serves"]
  - probes: {192.0.2.2: passes}
    expect: {dns: {www.example.com: b=100}}
