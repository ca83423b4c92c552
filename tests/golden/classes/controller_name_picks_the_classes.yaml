# With --controller-name, the hub takes the classes that name that controller.
flags: {controller-name: example.com/other}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      GatewayClass/pilotage: {spec: {controllerName: example.com/other}}
    expect: {delivered: [a]}
