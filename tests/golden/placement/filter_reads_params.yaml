# A CEL filter compares a cluster's labels with the policy's params.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {cel: {filter: "int(cluster.labels.cost) < params.max"}, params: {max: 25}}}
    expect: {chosen: [eu-2, lab], rejected: {eu-1: Filter, us-1: Filter}}
