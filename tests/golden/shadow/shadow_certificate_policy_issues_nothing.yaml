# A CertificatePolicy in shadow mode orders no certificate.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
      CertificatePolicy/rule: {spec: {mode: Shadow, names: ["*.example.com"]}}
    expect:
      says: [if it were enforced]
      never: [issues.wildcard]
