# With whenAllUnhealthy: Withdraw nothing is published, whatever minRecords says.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/", whenAllUnhealthy: Withdraw, minRecords: 2}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: fails, 192.0.2.2: fails}
    expect: {dns: {www.example.com: ""}}
