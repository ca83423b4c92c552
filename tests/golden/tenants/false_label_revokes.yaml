# The tenant label false takes the shared clusters and zones away at once.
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
      Namespace/shop: {labels: {pilotage.dev/tenant: "false"}}
    expect:
      delivered: []
      dns: {www.shop.apps.test: null}
      says: ["to a: Revoked", "www.shop.apps.test: Revoked"]
