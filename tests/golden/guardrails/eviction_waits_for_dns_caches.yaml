# An evicted cluster leaves DNS at once, and keeps the gateway until resolvers have forgotten it.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
  - apply:
      PlacementPolicy/pilotage-system/only-b: {spec: {clusterSelector: {matchLabels: {name: b}}}}
    expect: {delivered: [a, b], dns: {www.example.com: b=100}}
  - wait: "5m"
    expect:
      delivered: [b]
      says: ["to a: Evicted"]
