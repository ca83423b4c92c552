# A result that would leave a gateway nowhere is held, until minClusters is 0.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/rule: {}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: name=mars}}
    expect:
      chosen: [a]
      held: TooFewClusters
      says: ["fewer than minClusters: 1"]
  - apply:
      PlacementPolicy/rule: {spec: {minClusters: 0}}
    expect: {chosen: [], held: false}
