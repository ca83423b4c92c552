# A Gateway with no placement annotation and no PlacementPolicy goes nowhere, and says so.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {}
    expect:
      chosen: []
      held: false
      rejected: {a: NoPolicy}
      says: ["warning: Gateway/shop/web: is placed nowhere: add the annotation"]
