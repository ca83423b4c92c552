# A listener in or over another tenant's subdomain is not delivered to a shared cluster.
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
            - {name: own, protocol: HTTP, port: 80, hostname: www.shop.apps.test}
            - {name: host, protocol: HTTP, port: 80, hostname: www.bank.apps.test}
            - {name: below, protocol: HTTP, port: 80, hostname: "*.bank.apps.test"}
            - {name: above, protocol: HTTP, port: 80, hostname: "*.apps.test"}
    expect:
      hosts: {a: [www.shop.apps.test]}
      listeners: {host: HostnameNotPermitted, below: HostnameNotPermitted, above: HostnameNotPermitted}
      says: [is not delivered to shared clusters]
