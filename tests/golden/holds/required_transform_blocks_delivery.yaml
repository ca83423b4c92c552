# No cluster gets a Gateway without the TransformPolicy that it requires, which may be a shared one.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        labels: {a.kuadrant.io/placement.decision: "true"}
        annotations:
          kuadrant.io/placement: name
          pilotage.dev/requires: "PlacementPolicy/rule, TransformPolicy/change"
      PlacementPolicy/rule: {}
    expect:
      chosen: [a]
      delivered: []
      held: MissingPolicy
      says: [waiting for TransformPolicy/change]
  - apply:
      TransformPolicy/pilotage-system/change: {spec: {mergePatch: {}}}
    expect: {delivered: [a], held: false}
