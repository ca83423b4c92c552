# A parametersRef that is misspelt, or names another kind, places nothing.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      GatewayClass/pilotage: {spec: {parameterRef: {}}}
    expect:
      chosen: []
      held: InvalidParameters
      says: ['did you mean "parametersRef"']
  - apply:
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: Secret, namespace: admin, name: class}}}
    expect:
      chosen: []
      held: InvalidParameters
      says: [must name a ConfigMap]
