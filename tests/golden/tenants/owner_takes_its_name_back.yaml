# A grant alone takes nothing down, and the first claim gives way once the owner claims the name.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
  - patch:
      Namespace/bank: {annotations: {pilotage.dev/domains: example.com}}
    expect: {hosts: {a: [www.example.com]}}
  - apply:
      Gateway/bank/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    expect:
      delivered: []
      of: {bank/web: {hosts: {a: [www.example.com]}}}
      says: ["shop/web to a: Revoked"]
