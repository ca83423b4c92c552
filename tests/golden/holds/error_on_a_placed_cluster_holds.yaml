# A filter that fails on a cluster that has the gateway holds the whole placement.
steps:
  - apply:
      Cluster/a: {labels: {tier: gold}}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/rule: {spec: {cel: {filter: 'cluster.labels.tier == "gold"'}}}
    expect:
      chosen: [a, b]
      held: PolicyFailed
      says: ["on b, where the gateway is placed"]
