# A listener whose policy has never answered well gets no certificate and no DNSRecord.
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
      CertificatePolicy/rule: {spec: {cel: {select: "{'issue': []}"}}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {held: InvalidResult, dns: {www.example.com: null}, never: [issues]}
