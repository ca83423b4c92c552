# The new cluster enters DNS, then the old one leaves it, and loses the gateway only after the TTL.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    expect: {dns: {www.example.com: a=100}, delivered: [a, b]}
  - agents: {b: {addresses: [192.0.2.2]}}
    provider: pending
    expect:
      dns: {www.example.com: a=100 b=100}
      says: [the provider does not publish it for www.example.com yet]
  - provider: works
    expect:
      dns: {www.example.com: b=100}
      delivered: [a, b]
      says: ["resolvers' caches"]
  - wait: "58s"
    expect: {delivered: [a, b]}
  - expect: {delivered: [b]}
