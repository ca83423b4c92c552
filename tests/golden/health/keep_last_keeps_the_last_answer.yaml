# With whenAllUnhealthy: KeepLast the last cluster that was published stays, at its weight.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {cel: {weight: "7"}}}
      DNSHealthCheck/check: {spec: {path: "/", whenAllUnhealthy: KeepLast}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: fails, 192.0.2.2: passes}
  - probes: {192.0.2.2: fails}
    expect: {dns: {www.example.com: b=7}}
