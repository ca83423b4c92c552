# No certificate is ordered while a required CertificatePolicy is missing.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Gateway/web:
        labels: {a.kuadrant.io/placement.decision: "true"}
        annotations: {kuadrant.io/placement: name, pilotage.dev/requires: CertificatePolicy/rule}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
    expect: {held: MissingPolicy, never: [issues]}
