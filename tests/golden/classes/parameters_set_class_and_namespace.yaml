# A class's parameters set the class and the namespace in the clusters.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {downstreamClass: "traefik\n", downstreamNamespace: "edge-{namespace}"}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      objects: {a: [Gateway/edge-shop/web]}
      says: ["objects.0.spec.gatewayClassName: traefik$"]
