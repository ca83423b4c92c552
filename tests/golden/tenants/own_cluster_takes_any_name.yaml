# A tenant's own cluster gets a listener that the shared one does not, which is then only a warning.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Cluster/mine: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: own, protocol: HTTP, port: 80, hostname: www.shop.apps.test}
            - {name: theirs, protocol: HTTP, port: 80, hostname: www.bank.apps.test}
    expect:
      hosts: {a: [www.shop.apps.test], mine: [www.shop.apps.test, www.bank.apps.test]}
      listeners: {theirs: Accepted}
