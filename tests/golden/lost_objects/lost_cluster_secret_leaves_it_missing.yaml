# A cluster whose Secret vanishes keeps its gateways and takes no new ones, and a new Secret takes over its mailbox.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - delete: [Cluster/a]
    apply:
      Gateway/new: {annotations: {kuadrant.io/placement: name}}
    expect:
      states: {a: Missing}
      dns: {www.example.com: a=100}
      of: {shop/new: {rejected: {a: "NotReady: its Secret is missing"}}}
  - apply:
      Cluster/a: {}
    expect: {states: {a: Programmed}, of: {shop/new: {delivered: [a]}}, never: [removed]}
