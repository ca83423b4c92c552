# A transform cannot name a Secret that the Gateway itself could not.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      Secret/bank/tls: {certificate: {names: [www.example.com]}}
      TransformPolicy/change:
        spec:
          jsonPatch:
            - op: add
              path: "/spec/listeners/-"
              value: {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{namespace: bank, name: tls}]}}
    expect:
      delivered: []
      held: InvalidResult
      says: [no ReferenceGrant opens]
