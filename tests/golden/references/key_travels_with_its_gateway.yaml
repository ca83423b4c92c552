# A listener's Secret is delivered without data, and only its TLS entries are copied.
steps:
  - apply:
      Cluster/a: {}
      Secret/tls: {certificate: {names: [www.example.com]}, stringData: {other: stays behind}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
    expect:
      objects: {a: [Gateway/shop/web, Secret/shop/tls]}
      listeners: {https: Accepted}
      says: [with tls.crt tls.key)]
