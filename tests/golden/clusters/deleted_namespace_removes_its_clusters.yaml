# A tenant's clusters are removed with its Namespace, and do not count as missing.
steps:
  - apply:
      Namespace/shop: {}
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - delete: [Cluster/a]
    patch:
      Namespace/shop: {metadata: {deletionTimestamp: "2030-01-01T00:00:01Z"}}
    expect:
      delivered: []
      says: ["to a: ClusterRemoved"]
