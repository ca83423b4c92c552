# A cluster that a transform holds gets a renewed key, and not an unfit one.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
      Secret/tls: {certificate: {names: [www.example.com]}}
  - apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: remove, path: "/spec/nope"}]}}
      Secret/tls: {certificate: {names: [www.example.com], version: 2}}
    expect:
      held: PolicyFailed
      says: [version 2]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com], version: 3, valid: [2020, 2021]}}
    expect:
      says: [version 2]
      never: [version 3]
