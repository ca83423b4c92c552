# A listener whose own Secret goes missing gets no certificate from the zone's issuer.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Secret/tls: {certificate: {names: [www.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
  - delete: [Secret/tls]
    expect: {held: MissingReference, never: [issues]}
