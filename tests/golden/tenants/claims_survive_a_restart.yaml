# After a restart of the hub, a delivered name stays with its tenant, although the rival's Gateway is older.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/bank/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=none}
        created: "2020-01-01T00:00:00Z"
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80}
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    restart: true
    expect: {hosts: {a: [http]}, of: {bank/web: {hosts: {a: [www.example.com]}}}}
