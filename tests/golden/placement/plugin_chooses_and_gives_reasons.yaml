# A plugin's choices, scores, weights, reasons and log lines all reach the plan.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins:
      p: {answers: {placement: [{cluster: a, score: 2, weight: 30}, {cluster: b, reject: too far}]}, logs: [hello]}
    expect:
      chosen: [a]
      rejected: {b: "Plugin: too far", c: "Plugin: the plugin did not choose it"}
      says: ["PlacementPolicy/shop/rule: hello", "decidedBy.pluginDigest: sha256"]
