# A Secret whose certificate or key cannot be used is reported with the reason.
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
      Secret/tls: {certificate: {names: [www.example.com]}, stringData: {tls.crt: Hello}}
    expect:
      listeners: {https: InvalidCertificateRef}
      held: false
      says: [tls.crt is not a certificate]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com]}, stringData: {tls.key: Hello}}
    expect:
      listeners: {https: InvalidCertificateRef}
      says: [tls.key is not an unencrypted]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com], keyVersion: 2}}
    expect:
      listeners: {https: InvalidCertificateRef}
      says: [is not the key of its tls.crt]
  - apply:
      Secret/tls: {data: {tls.crt: "%", tls.key: "%"}}
    expect:
      listeners: {https: InvalidCertificateRef}
      says: [not a certificate]
