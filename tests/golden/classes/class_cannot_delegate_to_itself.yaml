# An ingressClass with the GatewayClass's own name is refused.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {ingressClass: pilotage}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      chosen: []
      held: InvalidParameters
      says: [would be delegated again]
