# A Gateway is not placed until the PlacementPolicy that it requires exists.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name, pilotage.dev/requires: PlacementPolicy/rule}}
    expect:
      chosen: []
      held: MissingPolicy
      says: [waiting for PlacementPolicy/rule]
  - apply:
      PlacementPolicy/rule: {}
    expect: {chosen: [a], held: false}
