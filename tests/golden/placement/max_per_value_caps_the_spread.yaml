# maxPerValue leaves a count unmet rather than crowd one value.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {}
      PlacementPolicy/rule:
        spec: {count: 3, spreadBy: region, maxPerValue: 1, cel: {score: "-double(cluster.labels.cost)"}}
    expect: {chosen: [eu-2, us-1], rejected: {eu-1: Spread, lab: Spread}}
