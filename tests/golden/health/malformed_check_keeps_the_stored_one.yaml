# A DNSHealthCheck that becomes malformed is refused, and the check in the record stays in force.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/", whenAllUnhealthy: Withdraw}}
    agents: {a: {addresses: [192.0.2.1]}}
    probes: {192.0.2.1: passes}
  - apply:
      DNSHealthCheck/check: {spec: {path: healthz}}
    probes: {192.0.2.1: fails}
    expect:
      dns: {www.example.com: ""}
      says: [error...spec.path]
  - apply:
      DNSHealthCheck/check: {spec: {path: "/a\r\nX: y"}}
    expect:
      dns: {www.example.com: ""}
      says: [error...spec.path]
  - apply:
      DNSHealthCheck/check: {spec: {path: "/", interval: "1ms"}}
    expect:
      dns: {www.example.com: ""}
      says: [error...spec.interval]
  - apply:
      DNSHealthCheck/check: {spec: {path: "/", expectedStatus: [99]}}
    expect:
      dns: {www.example.com: ""}
      says: [error...spec.expectedStatus]
