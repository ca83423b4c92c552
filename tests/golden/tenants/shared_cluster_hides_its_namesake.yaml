# A shared cluster takes the place of a tenant's own of the same name, once it serves the gateway.
steps:
  - apply:
      Cluster/a: {}
      Cluster/pilotage-system/a: {}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {cel: {weight: "cluster.shared ? 2 : 1"}}}
    expect:
      says: ["clusters.0.weight: 1$"]
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
    expect:
      says: ["clusters.0.weight: 2$", deliveries.a in pilotage-]
  - agents: {pilotage-system/a: {addresses: [192.0.2.1]}}
    expect:
      delivered: [a]
      says: ["to a: Moved"]
