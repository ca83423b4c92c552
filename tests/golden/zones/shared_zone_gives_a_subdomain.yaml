# A tenant has only its own subdomain of a shared zone, and only with the tenant label.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: apex, protocol: HTTP, port: 80, hostname: shop.apps.test}
            - {name: wild, protocol: HTTP, port: 80, hostname: "*.shop.apps.test"}
            - {name: theirs, protocol: HTTP, port: 80, hostname: x.bank.apps.test}
            - {name: all, protocol: HTTP, port: 80, hostname: "*.apps.test"}
            - {name: near, protocol: HTTP, port: 80, hostname: xshop.apps.test}
    expect:
      says: [needs the label pilotage.dev/tenant]
      never: ["plan.listeners...zone:"]
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
    expect:
      says:
        - "listeners.0.zone: apps.test$"
        - "listeners.1.zone: apps.test$"
        - owns only shop.apps.test
        - "subdomains.shop: shop.apps.test$"
      never: [listeners.2.zone, listeners.3.zone, listeners.4.zone]
