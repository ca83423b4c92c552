# A cluster that fails its health check leaves DNS, and returns once it passes.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/healthz"}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
    expect: {dns: {www.example.com: a=100 b=100}}
  - probes: {192.0.2.1: fails}
    expect: {dns: {www.example.com: b=100}, states: {a: Unhealthy, b: Programmed}}
  - probes: {192.0.2.1: passes}
    expect: {dns: {www.example.com: a=100 b=100}}
