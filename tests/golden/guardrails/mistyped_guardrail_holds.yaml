# A guardrail that admits no cluster of the fleet holds the placement, until its minClusters is 0.
steps:
  - apply:
      Cluster/a: {labels: {region: us}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/pilotage-system/eu-only: {spec: {clusterSelector: {matchLabels: {region: ue}}}}
    expect:
      delivered: [a]
      held: TooFewClusters
      says: ["eu-only: spec.minClusters"]
  - patch:
      PlacementPolicy/pilotage-system/eu-only: {spec: {minClusters: 0}}
    expect:
      chosen: []
      delivered: []
      says: ["to a: Evicted"]
