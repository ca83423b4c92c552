# A decision label that a tenant writes does not get a Delivery to a cluster that a guardrail has not admitted.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {labels: {a.kuadrant.io/placement.decision: "true"}, annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/pilotage-system/tiers: {spec: {cel: {filter: 'cluster.labels.tier == "gold"'}}}
    expect: {chosen: [a], delivered: []}
