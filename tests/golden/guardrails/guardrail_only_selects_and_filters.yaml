# A guardrail with a field that only a tenant's policy can have is invalid, and holds the placement.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/pilotage-system/rail: {spec: {count: 1}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [only selects and filters]
  - apply:
      PlacementPolicy/pilotage-system/rail: {spec: {spreadBy: region}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [only selects and filters]
  - apply:
      PlacementPolicy/pilotage-system/rail: {spec: {tolerations: [{operator: Exists}]}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [only selects and filters]
  - apply:
      PlacementPolicy/pilotage-system/rail: {spec: {cel: {score: "1"}}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [only selects and filters]
  - apply:
      PlacementPolicy/pilotage-system/rail: {spec: {cel: {weight: "1"}}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      says: [only selects and filters]
