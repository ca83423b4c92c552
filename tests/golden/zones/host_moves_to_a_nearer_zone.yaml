# A host's record moves when the tenant makes a zone of its own within a shared one.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.shop.apps.test}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - apply:
      ManagedZone/shop-apps-test: {spec: {domainName: shop.apps.test}}
    expect:
      dns: {www.shop.apps.test: a=100}
      says: ["spec.zone: shop-apps-test$", "www.shop.apps.test: Replaced"]
