# A key whose certificate names or covers another tenant's host does not reach a shared cluster.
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
            - {name: web, protocol: HTTP, port: 80, hostname: www.shop.apps.test}
            - name: https
              protocol: HTTPS
              port: 443
              hostname: tls.shop.apps.test
              tls: {certificateRefs: [{name: tls}]}
      Secret/tls: {certificate: {names: [Www.Bank.Apps.Test]}}
    expect:
      objects: {a: [Gateway/shop/web]}
      hosts: {a: [www.shop.apps.test]}
      says: [on the certificate in the Secret tls]
  - apply:
      Secret/tls: {certificate: {names: ["*.bank.apps.test"]}}
    expect: {objects: {a: [Gateway/shop/web]}, hosts: {a: [www.shop.apps.test]}}
  - apply:
      Secret/tls: {certificate: {names: ["*.apps.test"]}}
    expect: {objects: {a: [Gateway/shop/web]}, hosts: {a: [www.shop.apps.test]}}
  - apply:
      Secret/tls: {certificate: {names: [tls.shop.apps.test], commonName: www.bank.apps.test}}
    expect: {objects: {a: [Gateway/shop/web]}, hosts: {a: [www.shop.apps.test]}}
