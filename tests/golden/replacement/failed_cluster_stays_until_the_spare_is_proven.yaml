# An unhealthy cluster keeps the gateway until its replacement is proven.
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
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - probes: {192.0.2.1: fails}
  - wait: 5m
    run: true
    expect:
      states: {a: Draining, b: Programmed, c: Pending}
  - agents: {c: {addresses: [192.0.2.3]}}
    run: true
    expect:
      delivered: [b, c]
      dns: {www.example.com: b=100 c=100}
