# A new address is withheld until it passes a probe, unless the host has nothing else.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: "/"}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {dns: {www.example.com: a=100}}
  - agents: {b: {addresses: [192.0.2.2]}}
    expect:
      dns: {www.example.com: a=100}
      says: ["withheld: Unprobed"]
  - probes: {192.0.2.2: passes}
    expect: {dns: {www.example.com: a=100 b=100}}
