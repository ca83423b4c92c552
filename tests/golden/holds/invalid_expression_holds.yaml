# A policy whose CEL does not compile keeps the last clusters, and names the mistake.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/rule: {spec: {cel: {filter: cluster.labels.region ==}}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      rejected: {b: Held}
      says: ["error: PlacementPolicy/shop/rule: spec.cel.filter", "placementHeld: true"]
  - apply:
      PlacementPolicy/rule: {spec: {cel: {filter: "false", score: nope}, minClusters: 0}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [spec.cel.score]
