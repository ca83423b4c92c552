# A Gateway with no usable listener is held, and its transform is not blamed.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: http, protocol: GOPHER, port: 70}]}
      TransformPolicy/change: {spec: {mergePatch: {}}}
    expect:
      chosen: [a]
      delivered: []
      held: InvalidGateway
      says: ["Gateway/shop/web: spec: no listener can be served"]
      never: [problems...TransformPolicy]
