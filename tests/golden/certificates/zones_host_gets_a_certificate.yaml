# A listener in a zone, without a Secret of its own, gets one from the zone's issuer.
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
    expect:
      listeners: {https: Accepted}
      dns: {www.example.com: a=100}
      says: ["certificateRefs.0.name: www.example.com-", version 1 for www.example.com, "issuerRef.kind: Embedded"]
