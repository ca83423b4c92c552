# CEL does not see a certificate that has expired, is yet to start, or is only for clients.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Secret/expired: {certificate: {names: [www.example.com], valid: [2020, 2021]}}
      Secret/early: {certificate: {names: [www.example.com], valid: [2031, 2032]}}
      Secret/client: {certificate: {names: [www.example.com], clientOnly: true}}
      Secret/good: {certificate: {names: [other.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
      CertificatePolicy/rule:
        spec: {cel: {select: "{'issue': [host] + certificates.map(c, c.name + '.example.com')}"}}
    expect:
      says: [version 1 for good.example.com www.example.com (, "expires: 2031"]
