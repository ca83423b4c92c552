# A transform whose targets cannot be read holds the gateways that it has shaped, and no other.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      Gateway/other: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {targetRefs: [{name: web}], mergePatch: {spec: {gatewayClassName: good}}}}
  - patch:
      TransformPolicy/change: {spec: {targetSelector: {}}}
    expect:
      held: InvalidPolicy
      of: {shop/other: {held: false}}
      says: ["gatewayClassName: good$", exactly one of targetRefs and targetSelector]
