# A shared cluster keeps its key when the new one also names another tenant's host.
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
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.shop.apps.test
              tls: {certificateRefs: [{name: tls}]}
      Secret/tls: {certificate: {names: [www.shop.apps.test]}}
  - apply:
      Secret/tls: {certificate: {names: [www.shop.apps.test, www.bank.apps.test], version: 2}}
    expect:
      hosts: {a: [www.shop.apps.test]}
      says: [version 1 for]
      never: [version 2]
