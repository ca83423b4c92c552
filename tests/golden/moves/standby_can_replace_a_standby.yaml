# Under a primary-and-standby strategy, a replacement that is kept in reserve ends the move.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: "name!=c"}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {cel: {weight: "endpoint.cluster.name == 'a' ? 100 : 0"}}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: "name!=b"}}
    expect: {delivered: [a, c], dns: {www.example.com: a=100}}
