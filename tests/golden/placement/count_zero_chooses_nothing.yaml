# A count of 0 places a gateway nowhere, without a warning.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {count: 0}}
    expect:
      chosen: []
      held: false
      rejected: {a: Count}
      says: [Available=False ScaledToZero]
      never: [warning]
