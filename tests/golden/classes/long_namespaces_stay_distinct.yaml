# Two long namespaces map to valid names that differ.
steps:
  - apply:
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class:
        data: {downstreamNamespace: "a-prefix-so-long-that-the-name-goes-past-the-limit-of-sixty-{namespace}"}
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      Cluster/bank/a: {}
      Gateway/bank/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      objects: {a: [Gateway/a-prefix-so-long-that-the-name-goes-past-the-l-bd9bfc14ed7a3590/web]}
      of: {bank/web: {objects: {a: [Gateway/a-prefix-so-long-that-the-name-goes-past-the-l-ca5344879618fc78/web]}}}
