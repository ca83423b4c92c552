# The GatewayPlacement is believed before the decision labels, which a tenant can edit.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {labels: {lab.kuadrant.io/placement.decision: "true"}}
      GatewayPlacement/web: {spec: {gatewayClassName: pilotage, clusters: [{name: us-1}]}}
      PlacementPolicy/rule: {spec: {count: 1}}
    expect: {chosen: [us-1]}
