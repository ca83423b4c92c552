# Gateways with equal scores do not all go to the same cluster.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      Gateway/api: {}
      Gateway/docs: {}
      Gateway/blog: {}
      PlacementPolicy/rule: {spec: {count: 1}}
    expect:
      says: ["placement.spec.clusters.0.name: a$", "placement.spec.clusters.0.name: b$"]
