# Past --max-endpoints, a dead cluster gives its place in the record to a live one, and a silent one that serves does not.
flags: {max-endpoints: 2}
steps:
  - apply:
      Cluster/a: {labels: {score: "1"}}
      Cluster/b: {labels: {score: "2"}}
      Cluster/c: {labels: {score: "2"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {cel: {score: int(cluster.labels.score)}}}
      DNSHealthCheck/check: {spec: {path: /healthz}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
    expect: {dns: {www.example.com: b=100 c=100}}
  - agents: {b: silent, c: silent}
    expect: {dns: {www.example.com: b=100 c=100}}
  - probes: {192.0.2.2: fails, 192.0.2.3: fails}
    expect: {dns: {www.example.com: a=100}}
  - agents: {b: {addresses: [192.0.2.2]}, c: {addresses: [192.0.2.3]}}
    probes: {192.0.2.2: passes, 192.0.2.3: passes}
    expect: {dns: {www.example.com: b=100 c=100}}
