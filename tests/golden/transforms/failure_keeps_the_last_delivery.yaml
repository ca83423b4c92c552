# While a transform fails, a cluster keeps its last Delivery, and a new cluster gets none.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {mergePatch: {spec: {gatewayClassName: good}}}}
  - apply:
      Cluster/new: {}
      TransformPolicy/change: {spec: {jsonPatch: [{op: replace, path: "/spec/nope", value: 1}]}}
    patch:
      Gateway/web: {spec: {listeners: [{name: http, protocol: HTTP, port: 8080}]}}
    expect:
      chosen: [a, new]
      delivered: [a]
      held: PolicyFailed
      says: ["fails at /spec/nope: the object has no such path", "gatewayClassName: good$"]
      never: ["port: 8080"]
  - apply:
      TransformPolicy/change: {spec: {mergePatch: {}}}
    expect:
      delivered: [a, new]
      held: false
      says: ["port: 8080"]
