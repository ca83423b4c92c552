# A probe that failed before the hub was away does not fail the rollout, and nor does the timeout: the next leader probes again.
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
    expect: {rollout: Probing}
  - wait: 1h
    restart: true
    probes: {192.0.2.1: passes}
    run: true
    expect: {held: false, behind: [], dns: {www.example.com: a=100 b=100 c=100}}
