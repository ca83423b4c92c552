# A gateway that has a host's record keeps it against an older one, which gets it once it is given up.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - apply:
      Gateway/zoo:
        annotations: {kuadrant.io/placement: name}
        created: "2020-01-01T00:00:00Z"
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    expect:
      says: ["spec.gateway: shop/web$"]
  - patch:
      Gateway/web: {spec: {listeners: [{name: http, protocol: HTTP, port: 80}]}}
    expect:
      says: ["spec.gateway: shop/zoo$"]
