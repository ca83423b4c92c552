# A policy that names the Gateway wins over an older one that selects it.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/z: {spec: {targetRefs: [{name: web}], clusterSelector: {matchLabels: {name: a}}}}
      PlacementPolicy/a: {created: "2020-01-01T00:00:00Z", spec: {clusterSelector: {matchLabels: {name: b}}}}
    expect:
      chosen: [a]
      held: false
      says:
        - "warning: PlacementPolicy/shop/a: spec: has no effect where PlacementPolicy/shop/z"
        - Enforced=False Conflicted
