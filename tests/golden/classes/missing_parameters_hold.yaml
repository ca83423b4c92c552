# A class whose ConfigMap does not exist places nothing.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
    expect:
      chosen: []
      held: InvalidParameters
      says: [admin/class does not exist]
