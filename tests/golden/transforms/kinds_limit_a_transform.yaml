# A transform for ConfigMaps leaves the Gateway alone.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {kinds: [ConfigMap], mergePatch: {spec: {gatewayClassName: traefik}}}}
    expect:
      says: ["objects.0.spec.gatewayClassName: istio$"]
