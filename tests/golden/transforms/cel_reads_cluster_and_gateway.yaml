# A CEL transform sees the cluster, and the Gateway as it is on the hub.
steps:
  - apply:
      Cluster/a: {labels: {class: traefik}}
      Cluster/b: {labels: {class: envoy}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change:
        spec:
          cel:
            mergePatch: '{"spec": {"gatewayClassName": gateway.spec.gatewayClassName + "-" + cluster.labels.class}}'
    expect:
      says:
        - "a.objects.0.spec.gatewayClassName: pilotage-traefik$"
        - "b.objects.0.spec.gatewayClassName: pilotage-envoy$"
