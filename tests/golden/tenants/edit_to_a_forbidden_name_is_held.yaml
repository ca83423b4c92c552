# When an edit leaves no permitted listener, the shared cluster keeps the last good Delivery.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.shop.apps.test}]}
  - patch:
      Gateway/web: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.bank.apps.test}]}}
    expect: {held: NotPermitted, hosts: {a: [www.shop.apps.test]}}
