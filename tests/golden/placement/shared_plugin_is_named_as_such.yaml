# A tenant reaches the admin's Plugin only with shared: true.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {plugin: {name: p}}}
      Plugin/pilotage-system/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {pilotage-system/p: {answers: {placement: [{cluster: a}]}}}
    expect:
      held: PluginUnavailable
      says: [the Plugin shop/p does not exist]
  - patch:
      PlacementPolicy/rule: {spec: {plugin: {shared: true}}}
    expect: {chosen: [a], held: false}
