# An HTTPS listener without tls, and outside every zone, has unresolved references.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: https, protocol: HTTPS, port: 443}]}
    expect:
      listeners: {https: InvalidCertificateRef}
      says: [needs tls.certificateRefs]
