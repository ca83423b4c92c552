# Among equal scores, the cluster that the decision labels name keeps the gateway.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {labels: {a.kuadrant.io/placement.decision: "true"}}
      Gateway/other: {labels: {b.kuadrant.io/placement.decision: "true"}}
      Gateway/third: {labels: {a.kuadrant.io/placement.decision: "true"}}
      Gateway/fourth: {labels: {b.kuadrant.io/placement.decision: "true"}}
      PlacementPolicy/rule: {spec: {count: 1}}
    expect: {chosen: [a], of: {shop/other: {chosen: [b]}, shop/third: {chosen: [a]}, shop/fourth: {chosen: [b]}}}
