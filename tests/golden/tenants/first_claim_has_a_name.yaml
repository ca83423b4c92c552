# A name without an owner goes to the first tenant that claims it, and to the next once that lets go.
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Namespace/bank: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/a: {}
      ManagedZone/pilotage-system/apps-test: {spec: {domainName: apps.test}}
      Gateway/bank/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: "*.example.com"}]}
  - apply:
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80}
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    expect:
      hosts: {a: [http]}
      says: ["overlaps, a name that another tenant has"]
  - delete: [Gateway/bank/web]
    expect: {hosts: {a: [http, www.example.com]}}
