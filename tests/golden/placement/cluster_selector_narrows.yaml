# A policy's clusterSelector chooses clusters without any annotation.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {clusterSelector: {matchLabels: {tier: gold}}}}
    expect: {chosen: [eu-1, us-1], rejected: {lab: Selector, eu-2: Selector}}
