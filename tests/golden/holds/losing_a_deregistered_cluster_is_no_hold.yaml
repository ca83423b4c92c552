# A gateway whose last cluster is not registered is placed nowhere, and not held.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        labels: {gone.kuadrant.io/placement.decision: "true"}
        annotations: {kuadrant.io/placement: name=mars}
    expect:
      chosen: []
      held: false
      says: ["plan.removed.0: gone$"]
