# A listener in or over another tenant's zone or grant is not delivered, and that tenant is not named.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      ManagedZone/bank/eu-bank-net: {spec: {domainName: eu.bank.net}}
      Namespace/mint: {annotations: {pilotage.dev/domains: eu.mint.org}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: own, protocol: HTTP, port: 80, hostname: www.shop.apps.test}
            - {name: zone, protocol: HTTP, port: 80, hostname: www.eu.bank.net}
            - {name: over-zone, protocol: HTTP, port: 80, hostname: "*.bank.net"}
            - {name: grant, protocol: HTTP, port: 80, hostname: eu.mint.org}
            - {name: over-grant, protocol: HTTP, port: 80, hostname: "*.mint.org"}
    expect: {hosts: {a: [www.shop.apps.test]}, never: [problems...Namespace/]}
