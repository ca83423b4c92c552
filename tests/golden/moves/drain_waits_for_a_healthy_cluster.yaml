# A drained cluster stays in DNS while the only other one is unhealthy.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/"}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: passes, 192.0.2.2: fails}
    expect: {states: {a: Programmed, b: Unhealthy}}
  - patch:
      Cluster/a: {annotations: {pilotage.dev/taints: "drained:NoExecute"}}
    expect:
      dns: {www.example.com: a=100}
      says: ["a waits for b: it is unhealthy for www.example.com: 503"]
  - probes: {192.0.2.2: passes}
    expect: {dns: {www.example.com: b=100}, never: [waiting.name]}
