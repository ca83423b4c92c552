# Within a shared zone, a tenant can have a zone only in its own subdomain.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      ManagedZone/apps-test: {spec: {domainName: apps.test}}
      ManagedZone/bank-apps-test: {spec: {domainName: bank.apps.test}}
      ManagedZone/shop-apps-test: {spec: {domainName: shop.apps.test}}
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: x.shop.apps.test}]}
    expect:
      says:
        - shop/apps-test...owns only shop.apps.test
        - shop/bank-apps-test...owns only shop.apps.test
        - "listeners.0.zone: shop.apps.test$"
