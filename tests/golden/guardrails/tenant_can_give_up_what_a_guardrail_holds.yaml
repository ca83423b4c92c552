# A mistyped guardrail does not keep a cluster that the tenant gives up.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/pilotage-system/eu-only: {spec: {clusterSelector: {matchLabels: {region: ue}}}}
      PlacementPolicy/rule: {spec: {count: 0}}
    expect: {chosen: [], held: false}
