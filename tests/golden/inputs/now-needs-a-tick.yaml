# A policy has no clock unless it says how often the hub should look at it.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {}
      PlacementPolicy/hours: {spec: {cel: {filter: now.getHours() < 12}}}
    expect: {chosen: [], held: InvalidPolicy, says: [spec.cel.filter...tick]}
