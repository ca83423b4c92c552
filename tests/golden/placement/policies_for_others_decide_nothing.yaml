# A policy of another namespace, or one whose selector misses the Gateway, has no say.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/bank/rule: {spec: {count: 0}}
      PlacementPolicy/rule: {spec: {count: 0, targetSelector: {matchLabels: {team: other}}}}
    expect: {chosen: [a], held: false}
