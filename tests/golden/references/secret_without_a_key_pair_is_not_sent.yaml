# A Secret without tls.crt is reported, and not delivered.
steps:
  - apply:
      Cluster/a: {}
      Secret/tls: {}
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
      listeners: {https: InvalidCertificateRef}
      objects: {a: [Gateway/shop/web]}
      says: [it has no tls.crt]
