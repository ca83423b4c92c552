# A failed cluster keeps the gateway while there is no spare, and is forgiven when it recovers.
steps:
  - apply:
      Cluster/a: {labels: {cost: "10"}}
      Cluster/b: {labels: {cost: "20"}}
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
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - probes: {192.0.2.1: fails}
  - wait: 1h
    expect:
      chosen: [a, b]
  - probes: {192.0.2.1: passes}
    expect:
      never: [troubled]
