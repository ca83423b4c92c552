# Every kind of bad answer holds the gateway, and its listener keeps its certificate.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Secret/other: {certificate: {names: [other.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: "1.a.example.com"
              tls: {certificateRefs: [{name: absent}]}
  - apply:
      CertificatePolicy/rule: {spec: {cel: {select: "{'issue': ['*.example.com']}"}}}
    expect:
      held: InvalidResult
      listeners: {https: Accepted}
      says: [does not cover 1.a.example.com]
  - apply:
      CertificatePolicy/rule: {spec: {cel: {select: "{'issue': [host, 'bank.com']}"}}}
    expect:
      held: InvalidResult
      listeners: {https: Accepted}
      says: ["bank.com is outside the tenant's zones"]
  - apply:
      CertificatePolicy/rule: {spec: {cel: {select: "{'issue': [host, 'a.*.example.com']}"}}}
    expect:
      held: InvalidResult
      listeners: {https: Accepted}
      says: [is not a DNS name]
  - apply:
      CertificatePolicy/rule: {spec: {cel: {select: "{'use': 'nothing'}"}}}
    expect:
      held: InvalidResult
      listeners: {https: Accepted}
      says: ["is not one of the tenant's valid TLS Secrets"]
  - apply:
      CertificatePolicy/rule: {spec: {cel: {select: "{'use': 'other'}"}}}
    expect:
      held: InvalidResult
      listeners: {https: Accepted}
      says: [does not cover]
  - apply:
      CertificatePolicy/rule: {spec: {cel: {select: "dyn([host])"}}}
    expect:
      held: InvalidResult
      listeners: {https: Accepted}
      says: [the result must be]
  - apply:
      CertificatePolicy/rule: {spec: {cel: {select: "{'issue': [gateway.metadata.labels.name]}"}}}
    expect:
      held: PolicyFailed
      listeners: {https: Accepted}
      says: [no such key]
  - apply:
      CertificatePolicy/rule: {spec: {cel: {select: "{'issue': [hots]}"}}}
    expect:
      held: InvalidPolicy
      listeners: {https: Accepted}
      says: [did you mean]
