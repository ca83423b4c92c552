# A host gets no DNSRecord until its first certificate is issued.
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
    agents: {a: {addresses: [192.0.2.1]}}
    issuer: pending
    expect:
      dns: {www.example.com: null}
      listeners: {https: Accepted}
      says: [DNS waits for its first certificate, is being issued]
  - issuer: fails
    expect:
      says: ["is not issued: the issuer refuses"]
  - issuer: works
    expect: {dns: {www.example.com: a=100}}
