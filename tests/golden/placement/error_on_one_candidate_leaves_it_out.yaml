# A filter that fails on a cluster without the gateway only leaves that cluster out.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {cel: {filter: 'cluster.labels.region == "eu"'}}}
    expect:
      chosen: [eu-1, eu-2]
      held: false
      rejected: {lab: "Error: spec.cel.filter"}
      says: ["1 cluster left out: lab"]
