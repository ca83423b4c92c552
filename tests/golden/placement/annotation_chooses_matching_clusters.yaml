# The placement annotation chooses the clusters whose labels match it.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {annotations: {kuadrant.io/placement: region=eu}}
    expect:
      chosen: [eu-1, eu-2]
      delivered: [eu-1, eu-2]
      held: false
      rejected: {us-1: "Selector: region is us, not eu"}
