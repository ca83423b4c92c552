# Without an issuer a host gets no certificate and no DNSRecord, until a policy names one.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      dns: {www.example.com: null}
      held: false
      says: [until the ManagedZone shop/example-com or a CertificatePolicy has an issuerRef]
  - apply:
      CertificatePolicy/rule: {spec: {issuerRef: {kind: ClusterIssuer, name: acme}}}
    expect: {dns: {www.example.com: a=100}}
