# With a lower count, the surplus cluster leaves at once if a proven one remains.
steps:
  - apply:
      Cluster/a: {labels: {cost: "1"}}
      Cluster/b: {labels: {cost: "2"}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {count: 2, cel: {score: int(cluster.labels.cost)}}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
  - patch:
      PlacementPolicy/rule: {spec: {count: 1}}
    expect: {delivered: [b]}
