# The hub leaves a Gateway alone whose class names another controller.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/rule: {}
      GatewayClass/pilotage: {spec: {controllerName: example.com/other}}
    expect:
      delivered: []
      says: ["skipped: its class belongs to the controller example.com/other", TargetNotManaged]
