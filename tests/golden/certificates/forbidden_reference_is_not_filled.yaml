# A reference that no grant allows is reported, and not replaced by a new certificate.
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
              tls: {certificateRefs: [{namespace: vault, name: tls}]}
    expect: {listeners: {https: RefNotPermitted}, never: [issues]}
