# A requirement that names no kind of policy holds the gateway, with a suggestion.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        labels: {a.kuadrant.io/placement.decision: "true"}
        annotations: {kuadrant.io/placement: name, pilotage.dev/requires: PlacementPolcy/rule}
    expect:
      chosen: [a]
      delivered: []
      held: InvalidAnnotation
      says: ['did you mean "PlacementPolicy"']
