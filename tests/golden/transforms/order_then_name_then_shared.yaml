# Transforms run by order and then by name, and the shared ones run last.
explain: true
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/a:
        spec: {order: 10, cel: {mergePatch: '{"spec": {"gatewayClassName": object.spec.gatewayClassName + "-a"}}'}}
      TransformPolicy/c:
        spec: {order: 2, cel: {mergePatch: '{"spec": {"gatewayClassName": object.spec.gatewayClassName + "-c"}}'}}
      TransformPolicy/b:
        spec: {order: 2, cel: {mergePatch: '{"spec": {"gatewayClassName": object.spec.gatewayClassName + "-b"}}'}}
      TransformPolicy/z:
        spec: {order: -1, cel: {mergePatch: '{"spec": {"gatewayClassName": object.spec.gatewayClassName + "-z"}}'}}
      TransformPolicy/pilotage-system/first:
        spec:
          order: -100
          cel: {mergePatch: '{"spec": {"gatewayClassName": object.spec.gatewayClassName + "-shared"}}'}
    expect:
      says: ["objects.0.spec.gatewayClassName: istio-z-b-c-a-shared$"]
