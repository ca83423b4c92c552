# A tenant's own zone within a shared one is held when the tenant label is lost, and refused when it is false.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      ManagedZone/shop-apps-test: {spec: {domainName: shop.apps.test}}
  - apply:
      Namespace/shop: {}
    expect:
      says: [shop-apps-test...Ready=False Held]
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "false"}}
    expect:
      says: [shop-apps-test...Ready=False Refused]
