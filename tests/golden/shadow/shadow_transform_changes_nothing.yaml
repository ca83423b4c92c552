# A transform in shadow mode names the clusters whose objects it would change.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {mode: Shadow, mergePatch: {spec: {gatewayClassName: other}}}}
    expect:
      says: ["objects.0.spec.gatewayClassName: istio$", if it were enforced...changes objects in 1 cluster (a)]
