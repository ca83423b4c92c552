# A CEL transform runs only where its when is true.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change:
        spec:
          cel:
            when: cluster.name == params.only
            jsonPatch: '[{"op": "replace", "path": "/spec/gatewayClassName", "value": "traefik"}]'
          params: {only: b}
    expect:
      says: ["a.objects.0.spec.gatewayClassName: istio$", "b.objects.0.spec.gatewayClassName: traefik$"]
