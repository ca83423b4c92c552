# A policy whose count can never meet its minClusters is invalid.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {count: 1, minClusters: 3}}
    expect:
      chosen: []
      held: InvalidPolicy
      says: ["spec.minClusters: is 3, but count allows only 1"]
