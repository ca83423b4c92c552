# With a count, the clusters with the highest scores are chosen.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {count: 2, cel: {score: "-double(cluster.labels.cost)"}}}
    expect: {chosen: [eu-2, lab], rejected: {eu-1: Count, us-1: Count}}
