# A DNSHealthCheck in shadow mode is tried on what the clusters report.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {mode: Shadow, cel: {weight: 'endpoint.cluster.name == "a" ? 100 : 0'}}}
    expect:
      says: ["Shadow: it would change nothing"]
  - agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    expect:
      dns: {www.example.com: a=100 b=100}
      says: ["Shadow: if it were enforced...www.example.com"]
