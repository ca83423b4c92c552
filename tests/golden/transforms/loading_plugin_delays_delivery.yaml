# No cluster gets a new Delivery while a transform's plugin loads, and nothing counts as held.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      TransformPolicy/change: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    patch:
      Gateway/web: {spec: {listeners: [{name: http, protocol: HTTP, port: 8080}]}}
    expect:
      held: false
      says: [waiting for its plugin]
      never: ["port: 8080"]
