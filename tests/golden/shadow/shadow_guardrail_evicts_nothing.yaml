# A guardrail in shadow mode says which cluster it would take away.
steps:
  - apply:
      Cluster/us-1: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/pilotage-system/trial:
        spec: {mode: Shadow, minClusters: 0, clusterSelector: {matchLabels: {region: eu}}}
    expect:
      delivered: [us-1]
      says: [if it were enforced...us-1]
