# Without a check, a failure to connect counts only for an address that has once passed, also after a restart.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: passes, 192.0.2.2: fails}
    expect: {dns: {www.example.com: a=100 b=100}}
  - probes: {192.0.2.2: passes}
  - probes: {192.0.2.2: fails}
    expect: {dns: {www.example.com: a=100}}
  - probes: {192.0.2.1: unknown, 192.0.2.2: unknown}
    restart: true
    expect: {dns: {www.example.com: a=100}}
