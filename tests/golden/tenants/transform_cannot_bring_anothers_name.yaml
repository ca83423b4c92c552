# A hostname that a transform sets is checked like any other.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: own, protocol: HTTP, port: 80, hostname: a.shop.apps.test}
            - {name: other, protocol: HTTP, port: 80, hostname: in-no-zone.example.com}
      TransformPolicy/change:
        spec:
          jsonPatch:
            - {op: replace, path: "/spec/listeners/1/hostname", value: x.bank.apps.test}
            - op: add
              path: "/spec/listeners/-"
              value: {name: added, protocol: HTTP, port: 80, hostname: y.bank.apps.test}
    expect:
      hosts: {a: [a.shop.apps.test]}
      says: ["after its transforms, the listener added"]
