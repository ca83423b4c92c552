# A gateway with fewer clusters than minClusters is not held while it loses none.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/rule: {spec: {minClusters: 3}}
    expect: {chosen: [a, b], held: false}
