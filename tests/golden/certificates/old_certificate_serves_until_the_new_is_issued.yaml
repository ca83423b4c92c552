# A policy's issuer replaces the zone's, and the old certificate serves until the new one is there.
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
  - apply:
      CertificatePolicy/rule: {spec: {issuerRef: {kind: ClusterIssuer, name: acme}}}
    issuer: pending
    expect:
      says: ["certificates.0.issuerRef.kind: Embedded", "issues...issuerRef.name: acme"]
  - issuer: works
    expect:
      says: ["certificates.0.issuerRef.name: acme"]
      never: [spec.certificates...Embedded, issues...Embedded]
