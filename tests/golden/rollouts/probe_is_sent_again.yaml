# A pass from before the revision does not count, and a failing probe fails the stage.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      DNSHealthCheck/check: {spec: {path: /}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
  - wait: 60s
    probes: {192.0.2.1: unknown}
  - wait: 3s
    expect:
      rollout: Probing
      dns: {www.example.com: b=100 c=100}
      says: ["has yet to pass a probe"]
  - probes: {192.0.2.1: fails}
    run: true
    expect:
      held: RolloutFailed
      says: ["a: it is unhealthy for www.example.com: 503"]
