# A listener keeps its certificate when its zone loses the issuerRef.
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
      ManagedZone/example-com: {spec: {domainName: example.com}}
    expect:
      listeners: {https: Accepted}
      held: false
      says: [issues...Embedded]
