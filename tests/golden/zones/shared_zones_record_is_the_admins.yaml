# The DNSRecord of a host in a shared zone lies in the admin's namespace.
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
    expect:
      dns: {www.shop.apps.test: a=100}
      says: ["name: pilotage-system/www.shop.apps.test-"]
