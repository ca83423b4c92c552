# When a record has no place for every cluster, the first to try a revision is one that is probed.
flags: {max-endpoints: 2}
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Cluster/d: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      DNSHealthCheck/check: {spec: {path: /}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
      d: {addresses: [192.0.2.4]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - patch:
      Gateway/web: {spec: {listeners: [{name: web, protocol: HTTP, port: 81, hostname: www.example.com}]}}
  - wait: 60s
    probes: {192.0.2.1: unknown}
  - wait: 3s
    expect: {rollout: Probing, behind: [b, c, d], dns: {www.example.com: b=100}}
  - probes: {192.0.2.1: fails}
    run: true
    expect: {held: RolloutFailed, says: ["a: it is unhealthy for www.example.com: 503"]}
