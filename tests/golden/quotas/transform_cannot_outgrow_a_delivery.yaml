# A patch that copies more than a Delivery can take is stopped.
flags: {max-delivery-bytes: 600}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change:
        spec:
          jsonPatch:
            - {op: copy, from: "/spec", path: "/spec/a"}
            - {op: copy, from: "/spec", path: "/spec/b"}
            - {op: copy, from: "/spec", path: "/spec/c"}
    expect:
      delivered: []
      held: PolicyFailed
      says: [copies more than fits in a Delivery]
  - patch:
      TransformPolicy/change:
        spec: {jsonPatch: [{op: copy, from: "/spec", path: "/spec/a"}, {op: copy, from: "/spec", path: "/spec/b"}]}
    expect:
      delivered: []
      held: InvalidResult
      says: [the result is larger than]
