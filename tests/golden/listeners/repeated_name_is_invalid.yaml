# Two listeners with one name make the Gateway invalid.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: http, protocol: HTTP, port: 80}, {name: http, protocol: HTTP, port: 81}]}
    expect:
      chosen: []
      held: InvalidGateway
      says: [another listener has this name]
