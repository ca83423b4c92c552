# A healthy cluster of weight 0 is never published, so minRecords takes a dead one, unless it is 0.
steps:
  - apply:
      Cluster/a: {labels: {weight: "100"}}
      Cluster/b: {labels: {weight: "0"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {cel: {weight: int(cluster.labels.weight)}}}
      DNSHealthCheck/check: {spec: {path: "/", whenAllUnhealthy: Withdraw}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: fails, 192.0.2.2: passes}
    expect: {dns: {www.example.com: a=1}}
  - apply:
      DNSHealthCheck/check: {spec: {path: "/", minRecords: 0}}
    expect: {dns: {www.example.com: ""}}
  - apply:
      DNSHealthCheck/check: {spec: {path: "/", minRecords: 3}}
      Cluster/c: {labels: {weight: "50"}}
    agents: {c: {addresses: [192.0.2.3]}}
    probes: {192.0.2.3: passes}
    expect: {dns: {www.example.com: a=1 c=50}}
