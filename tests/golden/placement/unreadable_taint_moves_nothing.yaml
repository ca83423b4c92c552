# A taint that cannot be read keeps new gateways off its cluster, and moves none.
steps:
  - apply:
      Cluster/new: {annotations: {pilotage.dev/taints: "gpu:NoExecut"}}
      Cluster/old: {annotations: {pilotage.dev/taints: "gpu:NoExecut"}}
      Gateway/web: {labels: {old.kuadrant.io/placement.decision: "true"}, annotations: {kuadrant.io/placement: name}}
    expect:
      chosen: [old]
      says: ['error: Secret/shop/new...did you mean "NoExecute"']
