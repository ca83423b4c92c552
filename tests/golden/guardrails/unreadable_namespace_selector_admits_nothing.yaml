# A guardrail whose namespaceSelector cannot be read keeps placed gateways as they are, and places no new one.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      Gateway/new: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/pilotage-system/residency: {spec: {namespaceSelector: {matchLabels: {residency: "eu "}}}}
    expect:
      chosen: [a]
      held: InvalidPolicy
      of: {shop/new: {chosen: [], held: InvalidPolicy}}
      says: [spec.namespaceSelector]
