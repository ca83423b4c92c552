# A merge patch sets fields, and removes those that it makes null.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {labels: {old: label}, annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {mergePatch: {metadata: {labels: {old: null}}, spec: {gatewayClassName: traefik}}}}
    expect:
      says: ["objects.0.spec.gatewayClassName: traefik$"]
      never: [labels.old]
