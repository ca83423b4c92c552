# A placement plugin that traps or runs out of fuel holds the placement.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/rule: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {placement: []}, callError: it trapped}}
    expect: {chosen: [a], held: PolicyFailed}
  - plugins: {p: {answers: {placement: []}, outOfFuel: true}}
    expect: {chosen: [a], held: BudgetExceeded}
