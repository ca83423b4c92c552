# Under a health check, a replacement takes over only after its first good probe.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/"}}
    agents: {a: {addresses: [192.0.2.1]}}
    probes: {192.0.2.1: passes}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    agents: {b: {addresses: [192.0.2.2]}}
    expect:
      dns: {www.example.com: a=100}
      says: [it has yet to pass a probe for www.example.com]
  - probes: {192.0.2.2: passes}
    expect: {dns: {www.example.com: b=100}}
