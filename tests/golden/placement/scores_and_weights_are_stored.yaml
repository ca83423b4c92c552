# The GatewayPlacement stores each cluster's score, and its weight unless that is the default.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {annotations: {kuadrant.io/placement: region=eu}}
      PlacementPolicy/rule:
        spec: {cel: {score: double(cluster.labels.cost) / 4.0, weight: 'cluster.name == "eu-1" ? 255 : 0'}}
    expect:
      says: ["clusters.0.score: 7.5$", "clusters.0.weight: 255$", "clusters.1.score: 5.0$", "clusters.1.weight: 0$"]
