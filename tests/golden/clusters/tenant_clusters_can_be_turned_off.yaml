# With --no-tenant-clusters, a tenant has only the shared clusters.
flags: {no-tenant-clusters: true}
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/own: {}
      Cluster/pilotage-system/ours: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      chosen: [ours]
      says: ["Secret/shop/own: metadata.namespace: this hub takes no clusters"]
