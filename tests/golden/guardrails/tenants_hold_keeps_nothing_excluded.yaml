# A tenant's broken policy does not keep a cluster that a guardrail excludes.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/rule: {spec: {cel: {filter: "("}}}
      PlacementPolicy/pilotage-system/only-a: {spec: {clusterSelector: {matchLabels: {name: a}}}}
    expect:
      delivered: [a]
      held: InvalidPolicy
      says: ["error: PlacementPolicy/shop/rule"]
