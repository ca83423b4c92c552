# The annotation's alias places a gateway, and is ignored with a warning beside the annotation itself.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/gateway-cluster-label-selector: name=a}}
    expect: {chosen: [a], held: false}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    expect:
      chosen: [b]
      held: false
      says: [is ignored]
