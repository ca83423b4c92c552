# A result that removes a cluster and leaves fewer than minClusters is held.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/rule: {spec: {minClusters: 2}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    expect:
      chosen: [a, b]
      held: TooFewClusters
      says: [leave 1 cluster]
