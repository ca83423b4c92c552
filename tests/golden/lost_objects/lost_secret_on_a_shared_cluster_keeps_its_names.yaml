# A shared cluster keeps a lost key, and the names that it claims.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Secret/tls: {certificate: {names: [www.example.com, api.example.com]}}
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
    expect:
      held: MissingReference
      hosts: {a: [www.example.com]}
      says: ["deliveries.a.names.0: api.example.com"]
