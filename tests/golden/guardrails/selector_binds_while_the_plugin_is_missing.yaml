# A guardrail whose plugin is missing holds the placement, and its clusterSelector still evicts.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/pilotage-system/only-a: {spec: {clusterSelector: {matchLabels: {name: a}}, plugin: {name: gone}}}
    expect:
      delivered: [a]
      held: PluginUnavailable
      says: [does not exist]
