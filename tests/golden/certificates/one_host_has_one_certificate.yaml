# Two listeners of one host share a certificate, and a host outside the zones gets none.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: one
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
            - name: two
              protocol: TLS
              port: 8443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
            - name: other
              protocol: HTTPS
              port: 443
              hostname: elsewhere.org
              tls: {certificateRefs: [{name: absent}]}
    expect:
      listeners: {one: Accepted, two: Accepted, other: InvalidCertificateRef}
      says:
        - "listeners.1.tls.certificateRefs.0.name: www.example.com-"
        - "listeners.2.tls.certificateRefs.0.name: absent$"
      never: [objects.2]
