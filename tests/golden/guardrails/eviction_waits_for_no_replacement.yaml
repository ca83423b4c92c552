# A cluster that a guardrail excludes loses the gateway before its replacement serves.
steps:
  - apply:
      Cluster/a: {labels: {cost: "2"}}
      Cluster/b: {labels: {cost: "1"}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {count: 1, cel: {score: int(cluster.labels.cost)}}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {delivered: [a]}
  - apply:
      PlacementPolicy/pilotage-system/only-b: {spec: {clusterSelector: {matchLabels: {name: b}}}}
    expect:
      delivered: [b]
      says: ["to a: Evicted"]
