# A policy that targets no Gateway is still checked.
steps:
  - apply:
      PlacementPolicy/rule: {spec: {cel: {filter: "("}}}
    expect:
      says: ["PlacementPolicy/shop/rule.conditions.0: Accepted=False Invalid: spec.cel.filter"]
