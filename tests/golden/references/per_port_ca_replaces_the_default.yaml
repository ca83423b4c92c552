# A port with its own CA does not depend on the default one.
steps:
  - apply:
      Cluster/a: {}
      Secret/tls: {certificate: {names: [www.example.com]}}
      ConfigMap/ca: {certificate: {names: [ca.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: own, protocol: HTTPS, port: 443, hostname: www.example.com, tls: {certificateRefs: [{name: tls}]}}
            - {name: default, protocol: HTTPS, port: 8443, tls: {certificateRefs: [{name: tls}]}}
          tls:
            frontend:
              default: {validation: {caCertificateRefs: [{group: "", kind: Secret, name: ca}]}}
              perPort: [{port: 443, tls: {validation: {caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}}}]
    expect:
      listeners: {own: Accepted, default: NoValidCACertificate}
      says: [InvalidCACertificateKind]
