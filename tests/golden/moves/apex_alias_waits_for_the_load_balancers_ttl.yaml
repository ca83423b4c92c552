# At a Route53 apex, a cluster drains for a minute even if the zone's TTL is shorter.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com:
        spec: {domainName: example.com, ttl: 5, provider: {type: Route53, secretRef: {name: key}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    agents: {b: {addresses: [192.0.2.2]}}
    expect:
      says: ["cachedUntil: 2030-01-01T00:01:04"]
