# An IPv6 address is withheld beside a hostname, since IPv4 clients would get nothing from it.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: ["2001:db8::1"]}, b: {addresses: [lb.example.net]}}
    expect:
      dns: {www.example.com: b=100}
      says: ["withheld: Displaced"]
