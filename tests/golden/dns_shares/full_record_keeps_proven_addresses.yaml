# In a full record, addresses that have yet to pass a probe take only half of the places, whatever their scores.
flags: {max-endpoints: 2}
steps:
  - apply:
      Cluster/a: {labels: {score: "4"}}
      Cluster/b: {labels: {score: "3"}}
      Cluster/c: {labels: {score: "2"}}
      Cluster/d: {labels: {score: "1"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {cel: {score: int(cluster.labels.score)}}}
      DNSHealthCheck/check: {spec: {path: /healthz}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
      d: {addresses: [192.0.2.4]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
    expect: {dns: {www.example.com: a=100 b=100}}
  - patch: {PlacementPolicy/rule: {spec: {cel: {score: -int(cluster.labels.score)}}}}
    probes: {192.0.2.3: unknown, 192.0.2.4: unknown}
    expect: {dns: {www.example.com: b=100}}
  - probes: {192.0.2.3: fails, 192.0.2.4: fails}
    expect: {dns: {www.example.com: b=100}}
  - probes: {192.0.2.3: passes, 192.0.2.4: passes}
    expect: {dns: {www.example.com: c=100 d=100}}
  - patch: {Cluster/d: {annotations: {pilotage.dev/taints: "pilotage.dev/no-traffic:NoSchedule"}}}
    expect: {says: ["clusters.3.dns: Leaving"]}
