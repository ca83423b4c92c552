# A wildcard that covers a domain granted to another tenant needs the tenant's own Issuer.
steps:
  - apply:
      Cluster/a: {}
      Namespace/bank: {annotations: {pilotage.dev/domains: bank.example.com}}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      CertificatePolicy/rule: {spec: {names: ["*.example.com"]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
    expect:
      held: InvalidResult
      says: ["needs the admin's grant"]
  - patch:
      CertificatePolicy/rule: {spec: {issuerRef: {kind: Issuer, name: own}}}
    expect:
      held: false
      says: [issues.wildcard]
