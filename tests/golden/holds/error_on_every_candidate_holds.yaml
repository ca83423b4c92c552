# A filter that fails on every candidate holds, and suggests a label that the fleet has.
steps:
  - apply:
      Cluster/a: {labels: {region: eu}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {cel: {filter: 'cluster.labels.regoin == "us"'}}}
    expect:
      chosen: []
      held: PolicyFailed
      says: [regoin...every candidate]
