# A route's hosts are checked even if a transform makes its listener select namespaces by a label that only the cluster knows.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
      TransformPolicy/mesh:
        spec:
          jsonPatch:
            - {op: add, path: /spec/listeners/0/allowedRoutes, value: {namespaces: {from: Selector, selector: {matchLabels: {mesh: "yes"}}}}}
      HTTPRoute/own: {spec: {hostnames: [www.shop.apps.test]}}
      HTTPRoute/theirs: {spec: {hostnames: [www.bank.apps.test]}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {objects: {a: [Gateway/shop/web, HTTPRoute/shop/own]}}
