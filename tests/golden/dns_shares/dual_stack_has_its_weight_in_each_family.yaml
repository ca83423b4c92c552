# A dual-stack cluster has its whole weight among IPv4 answers and among IPv6 answers.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1, "2001:db8::1"]}, b: {addresses: [192.0.2.2]}}
    expect:
      says: ["endpoints.0.share: 0.5$", "endpoints.1.share: 1.0$", "endpoints.2.share: 0.5$"]
