# A patch whose null was dropped by client-side kubectl apply is refused.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change:
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"mergePatch": {"spec": {"addresses": null}}}}'
        spec: {mergePatch: {spec: {}}}
    expect:
      held: InvalidPolicy
      says: [has dropped a null]
