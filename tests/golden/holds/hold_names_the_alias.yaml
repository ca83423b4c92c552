# A hold that the annotation's alias causes names the alias.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        labels: {a.kuadrant.io/placement.decision: "true"}
        annotations: {kuadrant.io/gateway-cluster-label-selector: name=mars}
    expect:
      chosen: [a]
      held: TooFewClusters
      says: [Held=True...kuadrant.io/gateway-cluster-label-selector]
