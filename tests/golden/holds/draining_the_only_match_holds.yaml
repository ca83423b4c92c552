# A NoExecute taint on a gateway's only cluster holds the gateway there.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - patch:
      Cluster/a: {annotations: {pilotage.dev/taints: "drain:NoExecute"}}
    expect:
      chosen: [a]
      held: TooFewClusters
      says: ["the taint drain:NoExecute is not tolerated"]
