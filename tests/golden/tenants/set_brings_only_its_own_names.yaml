# A set can bring its own tenant's host to another tenant's Gateway, and nobody else's, delivered or merged.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners: [{name: own, protocol: HTTP, port: 80, hostname: a.shop.apps.test}]
          allowedListeners: {namespaces: {from: All}}
      ListenerSet/set: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: stolen.bank.apps.test}]}}
      ListenerSet/bank/set: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: guest.bank.apps.test}]}}
    expect: {hosts: {a: [a.shop.apps.test, guest.bank.apps.test]}}
  - apply:
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {listenerSets: Merge}}
    expect: {hosts: {a: [a.shop.apps.test, guest.bank.apps.test]}}
