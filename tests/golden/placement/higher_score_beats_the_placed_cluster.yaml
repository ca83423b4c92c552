# A cluster with a higher score takes the gateway from the one that has it.
steps:
  - apply:
      Cluster/a: {labels: {cost: "1"}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {count: 1, cel: {score: int(cluster.labels.cost)}}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {chosen: [a]}
  - apply:
      Cluster/b: {labels: {cost: "2"}}
    expect:
      chosen: [b]
      states: {a: Draining, b: Pending}
      says: ["plan.added.0: b$", "plan.removed.0: a$"]
