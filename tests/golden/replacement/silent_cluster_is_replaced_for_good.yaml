# A spare takes the place of a cluster that is silent for five minutes, and keeps it when that cluster returns.
steps:
  - apply:
      Cluster/a: {labels: {cost: "10"}}
      Cluster/b: {labels: {cost: "20"}}
      Cluster/c: {labels: {cost: "30"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      PlacementPolicy/web: {spec: {count: 2, cel: {score: "-double(cluster.labels.cost)"}}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - agents: {a: silent}
  - wait: 4m
    expect:
      chosen: [a, b]
  - wait: 1m
    restart: true
    run: true
    expect:
      chosen: [b, c]
      delivered: [b, c]
      says: ["a is left out: its agent was silent for replaceAfter"]
  - agents: {a: {addresses: [192.0.2.1]}}
    wait: 24h
    expect:
      chosen: [b, c]
      rejected: {a: Replaced}
  - patch: {PlacementPolicy/web: {spec: {replaceAfter: 6m}}}
    expect:
      chosen: [a, b]
