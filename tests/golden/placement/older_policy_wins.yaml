# Of two policies that select a Gateway, the older wins.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/z: {created: "2020-01-01T00:00:00Z", spec: {clusterSelector: {matchLabels: {name: a}}}}
      PlacementPolicy/a: {created: "2021-01-01T00:00:00Z", spec: {clusterSelector: {matchLabels: {name: b}}}}
    expect:
      chosen: [a]
      says: ["conflicted: PlacementPolicy/shop/z"]
