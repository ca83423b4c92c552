# A cluster on which a guardrail's filter fails keeps a gateway that it has, and gets no new one.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {annotations: {kuadrant.io/placement: name=lab}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/pilotage-system/tiers: {spec: {cel: {filter: 'cluster.labels.tier == "gold"'}}}
    expect:
      delivered: [eu-1, lab, us-1]
      held: false
      rejected: {eu-2: "Guardrail: the shared PlacementPolicy tiers fails on it"}
      says: ["2 clusters neither admitted nor evicted: eu-2, lab", PartiallyEnforced]
