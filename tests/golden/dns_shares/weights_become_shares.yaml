# Each cluster's share of the answers follows its weight, and a weight of 0 keeps it out.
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
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    expect:
      dns: {www.example.com: a=100 b=50}
      says: ["share: 0.666667", "share: 0.333333", "withheld: Standby"]
