# A certificateRef of another kind or group does not resolve.
steps:
  - apply:
      Cluster/a: {}
      Secret/tls: {certificate: {names: [www.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              tls: {certificateRefs: [{group: example.com, kind: Vault, name: tls}]}
    expect:
      objects: {a: [Gateway/shop/web]}
      says: ['must name a Secret, not a "Vault.example.com"']
