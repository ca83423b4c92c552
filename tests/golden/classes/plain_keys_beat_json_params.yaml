# Parameters can be one JSON entry, and a plain key wins over it.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {params: '{"downstreamClass": "envoy", "downstreamNamespace": "edge"}'}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      objects: {a: [Gateway/edge/web]}
      says: ["objects.0.spec.gatewayClassName: envoy$"]
  - patch:
      ConfigMap/admin/class: {data: {downstreamClass: plain}}
    expect:
      says: ["objects.0.spec.gatewayClassName: plain$"]
