# A strategy that reads endpoint.published is not asked again because of its own answer.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
  - apply:
      DNSHealthCheck/check:
        spec: {cel: {weight: "endpoint.cluster.name == 'b' && endpoint.published ? 0 : endpoint.attachedRoutes * 10"}}
    expect: {dns: {www.example.com: a=10}}
