# Each operator of a selector has its own words for a cluster that it leaves out.
steps:
  - apply:
      Cluster/eu-1: {labels: {region: eu, cost: "30", tier: gold}}
      Cluster/eu-2: {labels: {region: eu, cost: "20"}}
      Cluster/lab: {labels: {cost: "5"}}
      Cluster/us-1: {labels: {region: us, cost: "40", tier: gold}}
      Gateway/web: {annotations: {kuadrant.io/placement: "region==eu,tier"}}
    expect: {chosen: [eu-1], rejected: {eu-2: "Selector: tier is not set"}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: "region in (us, asia)"}}
    expect: {chosen: [us-1], rejected: {lab: "Selector: region is not set, and must be one of asia, us"}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: region notin (eu)}}
    expect: {chosen: [lab, us-1], rejected: {eu-1: "Selector: region is eu, which is excluded"}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: "!region"}}
    expect: {chosen: [lab], rejected: {us-1: "Selector: region is us, which is excluded"}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: "cost>5,cost<30"}}
    expect: {chosen: [eu-2], rejected: {eu-1: "Selector: cost is 30, not below 30"}}
