# A Gateway that loses its placement annotation stays where it is.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      Gateway/web: {}
    expect:
      chosen: [a]
      held: TooFewClusters
      says: ["add a PlacementPolicy with minClusters: 0"]
