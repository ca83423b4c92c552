# A shared CertificatePolicy is a default, which a tenant's own replaces without a warning.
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
              tls: {certificateRefs: [{name: absent}]}
      CertificatePolicy/pilotage-system/default: {spec: {names: ["*.example.com"]}}
    expect:
      says: ["version 1 for *.example.com"]
  - apply:
      CertificatePolicy/rule: {}
    expect:
      says: [version 1 for www.example.com, "conflicted: CertificatePolicy/shop/rule"]
      never: [warning]
