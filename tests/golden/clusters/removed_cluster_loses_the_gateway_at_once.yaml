# A cluster that is removed on purpose loses its Delivery and leaves DNS without a wait.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    expect: {dns: {www.example.com: a=100 b=100}}
  - patch:
      Cluster/a: {annotations: {pilotage.dev/removed: "true"}}
    expect:
      delivered: [b]
      dns: {www.example.com: b=100}
      says: ["to a: ClusterRemoved"]
