# Of two policies of one age that name a Gateway, the first by name wins.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/a: {spec: {targetRefs: [{name: web}], clusterSelector: {matchLabels: {name: a}}}}
      PlacementPolicy/z: {spec: {targetRefs: [{name: web}], clusterSelector: {matchLabels: {name: b}}}}
    expect:
      chosen: [a]
      says: ["conflicted: PlacementPolicy/shop/a"]
