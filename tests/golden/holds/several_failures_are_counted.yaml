# The condition Held gives the placement's failure first, and counts the others.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/rule: {spec: {cel: {filter: nope}}}
      TransformPolicy/change: {spec: {jsonPatch: [{op: remove, path: "/spec/nope"}]}}
    expect:
      held: InvalidPolicy
      says: [and 1 other failure]
