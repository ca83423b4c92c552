# A held placement drops a cluster that is not registered.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        labels: {a.kuadrant.io/placement.decision: "true", gone.kuadrant.io/placement.decision: "true"}
        annotations: {kuadrant.io/placement: "="}
    expect:
      chosen: [a]
      held: InvalidAnnotation
      says: [not a label selector, "plan.removed.0: gone$"]
