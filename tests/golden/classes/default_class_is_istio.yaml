# Without parameters, a Gateway goes to the class istio in its own namespace.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      objects: {a: [Gateway/shop/web]}
      held: false
      says: ["objects.0.spec.gatewayClassName: istio$"]
