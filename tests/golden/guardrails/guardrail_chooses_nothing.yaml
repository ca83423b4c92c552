# A guardrail does not place a gateway that has no rule of its own.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {}
      PlacementPolicy/pilotage-system/only-a: {spec: {clusterSelector: {matchLabels: {name: a}}}}
    expect: {chosen: [], held: false}
