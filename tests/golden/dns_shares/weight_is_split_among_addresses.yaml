# A cluster's weight is split among its addresses of each family, which are put in one spelling.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: ["2001:DB8::1", 192.0.2.1, 192.0.2.2]}, b: {addresses: [LB.Example.net.]}}
    expect:
      dns: {www.example.com: a=50 a=50 a=100 b=100}
      says:
        - "endpoints.0.share: 0.25$"
        - "endpoints.2.address: 2001:db8::1$"
        - "endpoints.2.share: 0.5$"
        - "endpoints.3.address: lb.example.net$"
        - "endpoints.3.share: 0.5$"
