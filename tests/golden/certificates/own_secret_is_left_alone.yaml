# The hook does not run for a listener that has its own Secret.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Secret/tls: {certificate: {names: [www.example.com]}}
      CertificatePolicy/rule: {spec: {cel: {select: "{'issue': ['evil.org']}"}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
    expect:
      held: false
      objects: {a: [Gateway/shop/web, Secret/shop/tls]}
      says: [Enforced=False Idle]
