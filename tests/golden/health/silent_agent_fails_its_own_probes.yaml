# With probeFrom: Agent, a silent agent's cluster leaves DNS, unless every agent is silent.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/", probeFrom: Agent, whenAllUnhealthy: Withdraw}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
    expect: {dns: {www.example.com: a=100 b=100}}
  - agents: {a: silent}
    expect: {dns: {www.example.com: b=100}, says: [the agent that probes it is silent]}
  - agents: {b: silent}
    expect: {dns: {www.example.com: a=100 b=100}}
