# A key that an older hub's Delivery serves stays, although it also names a domain granted to another tenant.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Secret/tls: {certificate: {names: [www.example.com, x.bank.org]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
  - patch:
      Delivery/a: {spec: {names: null}}
      GatewayPlacement/web: {spec: {names: null}}
      Namespace/bank: {annotations: {pilotage.dev/domains: bank.org}}
    restart: true
    expect:
      objects: {a: [Gateway/shop/web, Secret/shop/tls]}
      says: ["deliveries.a.names.1: x.bank.org"]
