# A count of 0 empties a placement at once, whatever minClusters says.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
  - apply:
      PlacementPolicy/rule: {spec: {count: 0, minClusters: 2}}
    expect:
      chosen: []
      delivered: []
      held: false
      says: ["plan.removed.1: b$"]
