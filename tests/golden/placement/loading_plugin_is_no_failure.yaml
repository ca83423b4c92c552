# While its plugin loads, a placement waits and is not held.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    expect:
      chosen: []
      held: false
      says: [the placement waits for its plugin to load]
  - plugins: {p: {answers: {placement: [{cluster: a}]}}}
    expect: {chosen: [a]}
