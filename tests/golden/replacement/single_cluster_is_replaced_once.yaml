# A gateway on one cluster tries one spare, and does not wander on if it fails there too.
steps:
  - apply:
      Cluster/a: {labels: {cost: "10"}}
      Cluster/b: {labels: {cost: "20"}}
      Cluster/c: {labels: {cost: "30"}}
      Cluster/d: {labels: {cost: "40"}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      PlacementPolicy/web: {spec: {count: 1, cel: {score: "-double(cluster.labels.cost)"}}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
      d: {addresses: [192.0.2.4]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes, 192.0.2.4: passes}
  - probes: {192.0.2.1: fails, 192.0.2.2: fails}
  - wait: 5m
    expect:
      chosen: [b]
  - wait: 1h
  - wait: 1h
    expect:
      chosen: [b]
