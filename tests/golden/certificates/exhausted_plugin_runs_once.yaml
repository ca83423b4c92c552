# A plugin that runs out of fuel on one listener is not run for the next.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: one
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
            - name: two
              protocol: HTTPS
              port: 443
              hostname: api.example.com
              tls: {certificateRefs: [{name: absent}]}
      CertificatePolicy/rule: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {certificate: {}}, outOfFuel: true, logs: [called]}}
    expect:
      held: BudgetExceeded
      says: [logs.0]
      never: [logs.1]
