# When a strategy fails the built-in rule decides, so that failover goes on and nothing is held.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/", cel: {weight: "256"}}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: fails, 192.0.2.2: passes}
    expect:
      dns: {www.example.com: b=100}
      held: false
      says: [error...from 0 to 255, Enforced=False FellBack]
  - patch:
      DNSHealthCheck/check: {spec: {cel: {weight: int(endpoint.cluster.labels.none)}}}
    expect:
      dns: {www.example.com: b=100}
      held: false
      says: [error...no such key]
  - patch:
      DNSHealthCheck/check: {spec: {cel: {weight: endpoint.helthy}}}
    expect:
      dns: {www.example.com: b=100}
      held: false
      says: [error...did you mean]
