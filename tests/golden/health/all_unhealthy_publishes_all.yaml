# By default, when every cluster is unhealthy all of them are published, except those of weight 0.
steps:
  - apply:
      Cluster/a: {labels: {weight: "100"}}
      Cluster/b: {labels: {weight: "50"}}
      Cluster/c: {labels: {weight: "0"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {cel: {weight: int(cluster.labels.weight)}}}
      DNSHealthCheck/check: {spec: {path: "/"}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    probes: {192.0.2.1: fails, 192.0.2.2: fails, 192.0.2.3: fails}
    expect:
      dns: {www.example.com: a=100 b=50}
      says: [Available=False ServedNowhere]
