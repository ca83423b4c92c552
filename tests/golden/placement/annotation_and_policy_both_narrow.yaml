# A cluster must match both the annotation and the policy's clusterSelector.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {annotations: {kuadrant.io/placement: region=eu}}
      PlacementPolicy/rule: {spec: {clusterSelector: {matchExpressions: [{key: tier, operator: Exists}]}}}
    expect: {chosen: [eu-1], held: false}
