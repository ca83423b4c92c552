# A move that a restarted hub finds due still names its effect.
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
      PlacementPolicy/web: {spec: {count: 1, cel: {score: "-double(cluster.labels.cost)"}}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - patch: {Cluster/a: {labels: {cost: "99"}}}
    restart: true
    expect:
      says: ["removed a: a's score fell below b's"]
