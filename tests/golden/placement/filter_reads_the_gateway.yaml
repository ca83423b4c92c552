# A CEL filter sees the Gateway, and each cluster's name and readiness.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/rule:
        spec: {cel: {filter: 'gateway.metadata.name == "web" && cluster.ready && cluster.name == "b"'}}
    expect: {chosen: [b], rejected: {a: Filter}}
