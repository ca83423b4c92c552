# A JSON Patch changes only the clusters that its clusterSelector selects.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change:
        spec:
          clusterSelector: {matchLabels: {name: a}}
          jsonPatch: [{op: replace, path: "/spec/gatewayClassName", value: traefik}]
    expect:
      says:
        - "a.objects.0.spec.gatewayClassName: traefik$"
        - "b.objects.0.spec.gatewayClassName: istio$"
        - "a.transformedBy.0: shop/change$"
