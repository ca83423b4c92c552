# An unknown parameter is ignored, with a suggestion.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {downstreamClas: a}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      chosen: [a]
      held: false
      says: ['did you mean "downstreamClass"']
