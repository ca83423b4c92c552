# A plugin that chooses a cluster twice, or one that is no candidate, holds the placement.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
      PlacementPolicy/rule: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {placement: [{cluster: a}, {cluster: a}]}}}
    expect:
      held: InvalidResult
      says: [twice]
  - plugins: {p: {answers: {placement: [{cluster: b}]}}}
    expect:
      chosen: []
      held: InvalidResult
      says: [which is no candidate]
