# A policy in shadow mode that fails says that it would hold the gateway, and does not.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/trial: {spec: {mode: Shadow, cel: {score: "1 / 0"}}}
    expect:
      chosen: [a]
      held: false
      says: [would hold the gateway...spec.cel.score]
