# A policy's wildcard serves the hosts one label below it, and other hosts get their own certificates.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      CertificatePolicy/rule: {spec: {names: ["*.a.example.com"]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: one
              protocol: HTTPS
              port: 443
              hostname: "1.a.example.com"
              tls: {certificateRefs: [{name: absent}]}
            - name: deep
              protocol: HTTPS
              port: 443
              hostname: x.1.a.example.com
              tls: {certificateRefs: [{name: absent}]}
            - name: parent
              protocol: HTTPS
              port: 443
              hostname: a.example.com
              tls: {certificateRefs: [{name: absent}]}
            - name: wild
              protocol: HTTPS
              port: 443
              hostname: "*.a.example.com"
              tls: {certificateRefs: [{name: absent}]}
    issuer: pending
    expect:
      says:
        - "listeners.0.certificate.dnsNames.0: *.a.example.com$"
        - "listeners.1.certificate.dnsNames.0: x.1.a.example.com$"
        - "listeners.2.certificate.dnsNames.0: a.example.com$"
        - "listeners.3.certificate.dnsNames.0: *.a.example.com$"
