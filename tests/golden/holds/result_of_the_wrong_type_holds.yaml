# A filter, a score or a weight whose result is of no use holds the placement.
steps:
  - apply:
      Cluster/a: {labels: {region: eu, cost: "3"}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/rule: {spec: {cel: {filter: dyn(cluster.labels.region)}}}
    expect:
      chosen: [a]
      held: PolicyFailed
      says: ["must be a boolean, not a string"]
  - apply:
      PlacementPolicy/rule: {spec: {cel: {score: dyn(cluster.labels.cost)}}}
    expect:
      chosen: [a]
      held: PolicyFailed
      says: [convert it with double()]
  - apply:
      PlacementPolicy/rule: {spec: {cel: {score: "1.0 / 0.0"}}}
    expect:
      chosen: [a]
      held: PolicyFailed
      says: [finite]
  - apply:
      PlacementPolicy/rule: {spec: {cel: {weight: "256"}}}
    expect:
      chosen: [a]
      held: PolicyFailed
      says: [from 0 to 255]
  - apply:
      PlacementPolicy/rule: {spec: {cel: {weight: "0.5"}}}
    expect:
      chosen: [a]
      held: PolicyFailed
      says: [from 0 to 255]
