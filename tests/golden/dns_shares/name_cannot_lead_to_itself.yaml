# An address that is the host itself is withheld.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [www.example.com]}}
    expect:
      dns: {www.example.com: ""}
      says: [a name cannot lead to itself]
