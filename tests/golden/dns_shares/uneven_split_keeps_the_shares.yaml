# Shares follow the clusters' weights even where those do not divide among the addresses, also under a strategy that
# repeats them.
steps:
  - apply:
      Cluster/a: {labels: {weight: "4"}}
      Cluster/b: {labels: {weight: "1"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {cel: {weight: int(cluster.labels.weight)}}}
    agents: {a: {addresses: [192.0.2.1, 192.0.2.2, 192.0.2.3]}, b: {addresses: [192.0.2.11, 192.0.2.12, 192.0.2.13]}}
    expect:
      says: ["endpoints.0.share: 0.266667", "endpoints.3.share: 0.066667"]
  - apply:
      DNSHealthCheck/check: {spec: {cel: {weight: endpoint.weight}}}
    expect:
      says: ["endpoints.0.share: 0.266667", "endpoints.3.share: 0.066667"]
  - apply:
      Cluster/a: {labels: {weight: "99"}}
    expect:
      says: ["endpoints.0.share: 0.33$", "endpoints.3.share: 0.003333"]
