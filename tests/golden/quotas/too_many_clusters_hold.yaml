# A namespace with more clusters than --max-clusters keeps its placements as they are.
flags: {max-clusters: 1}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      Cluster/b: {}
    expect:
      chosen: [a]
      held: LimitExceeded
      says: ["--max-clusters"]
