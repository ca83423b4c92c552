# A guardrail's plugin excludes the clusters that it does not choose.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/pilotage-system/rail: {spec: {plugin: {name: p}}}
      Plugin/pilotage-system/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {pilotage-system/p: {answers: {placement: [{cluster: a}, {cluster: b, reject: not certified}]}}}
    expect:
      chosen: [a]
      says: ["rail excludes it: not certified", "rail excludes it: the plugin did not choose it"]
