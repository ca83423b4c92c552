# A Namespace that loses the tenant label keeps what it has of the shared clusters and zones, and gets no more.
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
      Namespace/shop: {}
    patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.shop.apps.test}
            - {name: new, protocol: HTTP, port: 80, hostname: new.shop.apps.test}
    expect:
      held: MissingLabel
      hosts: {a: [www.shop.apps.test]}
      dns: {www.shop.apps.test: a=100, new.shop.apps.test: null}
