# A shared default in shadow mode would change nothing where the tenant has a policy of its own.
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
      CertificatePolicy/rule: {}
      CertificatePolicy/pilotage-system/default: {spec: {mode: Shadow, names: ["*.example.com"]}}
    expect:
      says: [since CertificatePolicy/shop/rule replaces it]
