# A host's record goes with its zone.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - delete: [ManagedZone/example-com]
    expect:
      dns: {www.example.com: null}
      delivered: [a]
      says: ["www.example.com: ZoneDeleted"]
