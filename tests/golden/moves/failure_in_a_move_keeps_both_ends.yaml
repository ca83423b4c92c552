# A policy that breaks in the middle of a move keeps both clusters.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
  - apply:
      PlacementPolicy/rule: {spec: {cel: {filter: nope}}}
    expect:
      delivered: [a, b]
      held: InvalidPolicy
      says: [Held=True...nope]
