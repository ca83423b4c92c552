# Two long namespaces map to valid names that differ.
steps:
  - apply:
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class:
        data: {downstreamNamespace: "edge-{namespace}-with-a-suffix-so-long-that-the-name-goes-past-the-limit"}
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      Cluster/shoq/a: {}
      Gateway/shoq/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      says: ["objects.0.metadata.namespace: edge-shop-with"]
      never: [past-the-limit]
