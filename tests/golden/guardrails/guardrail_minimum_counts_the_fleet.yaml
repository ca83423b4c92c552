# A guardrail's minClusters counts the clusters that it admits, whatever the tenant selects.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {annotations: {kuadrant.io/placement: region=us}}
  - apply:
      PlacementPolicy/pilotage-system/eu-only: {spec: {clusterSelector: {matchLabels: {region: eu}}, minClusters: 3}}
    expect:
      chosen: [us-1]
      held: TooFewClusters
      says: ["eu-only: spec.minClusters"]
  - patch:
      PlacementPolicy/pilotage-system/eu-only: {spec: {minClusters: 2}}
    expect: {chosen: [], delivered: [], held: false, never: [draining]}
