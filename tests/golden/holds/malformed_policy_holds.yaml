# A PlacementPolicy with a malformed field holds the placement, and names the field.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/rule: {spec: {cuont: 1}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: ['did you mean "count"']
  - apply:
      PlacementPolicy/rule: {spec: {count: -1}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [spec.count]
  - apply:
      PlacementPolicy/rule: {spec: {maxPerValue: 1}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [needs spreadBy]
  - apply:
      PlacementPolicy/rule: {spec: {spreadBy: a b}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [not a valid key]
  - apply:
      PlacementPolicy/rule: {spec: {tolerations: [{value: a}]}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: ["needs operator: Exists"]
  - apply:
      PlacementPolicy/rule: {spec: {clusterSelector: {matchExpressions: [{key: a, operator: In}]}}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [needs values]
  - apply:
      PlacementPolicy/rule: {spec: {cel: {filter: "true"}, plugin: {name: p}}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [not both]
  - apply:
      PlacementPolicy/rule: {spec: {namespaceSelector: {}}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: ["only a policy in the hub's namespace"]
