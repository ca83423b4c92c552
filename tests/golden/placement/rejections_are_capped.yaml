# A GatewayPlacement lists twenty rejections of one cause, and counts them all.
steps:
  - apply:
      Cluster/c01: {}
      Cluster/c02: {}
      Cluster/c03: {}
      Cluster/c04: {}
      Cluster/c05: {}
      Cluster/c06: {}
      Cluster/c07: {}
      Cluster/c08: {}
      Cluster/c09: {}
      Cluster/c10: {}
      Cluster/c11: {}
      Cluster/c12: {}
      Cluster/c13: {}
      Cluster/c14: {}
      Cluster/c15: {}
      Cluster/c16: {}
      Cluster/c17: {}
      Cluster/c18: {}
      Cluster/c19: {}
      Cluster/c20: {}
      Cluster/c21: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=none}}
    expect:
      says: ["rejectedCounts.Selector: 21$", rejected.19.name]
      never: [rejected.20.name]
