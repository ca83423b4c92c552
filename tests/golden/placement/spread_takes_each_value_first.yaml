# spreadBy takes one cluster of each value before a second of any, and leaves out clusters without the label.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {count: 2, spreadBy: region, cel: {score: "-double(cluster.labels.cost)"}}}
    expect: {chosen: [eu-2, us-1], rejected: {eu-1: Count, lab: Spread}}
  - patch:
      PlacementPolicy/rule: {spec: {count: 3}}
    expect: {chosen: [eu-1, eu-2, us-1], rejected: {lab: Spread}}
