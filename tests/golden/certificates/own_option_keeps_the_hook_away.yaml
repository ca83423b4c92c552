# A listener with the option pilotage.dev/certificate: Own gets no certificate from the hub.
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
              tls: {certificateRefs: [{name: tls}], options: {pilotage.dev/certificate: Own}}
    expect:
      held: false
      says: [the Secret shop/tls does not exist]
      never: [issues]
