# A replacement whose data plane refuses the Gateway is Failed, and the old cluster stays.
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
    agents: {b: {addresses: [192.0.2.2], conditions: {Programmed: "False Invalid: no such class"}}}
    expect:
      states: {a: Draining, b: Failed}
      dns: {www.example.com: a=100}
      says: ["does not program the Gateway: no such class"]
