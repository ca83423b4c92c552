# A plugin that is missing, fails to load, lacks the hook or refuses its params holds the placement.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/rule: {spec: {plugin: {name: p}}}
    expect:
      chosen: [a]
      held: PluginUnavailable
      says: [the Plugin shop/p does not exist]
  - apply:
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {loadError: it is not WebAssembly}}
    expect:
      chosen: [a]
      held: PluginUnavailable
      says: ["cannot be loaded: it is not WebAssembly"]
  - plugins: {p: {answers: {transform: {}}}}
    expect:
      chosen: [a]
      held: PluginUnavailable
      says: [does not export the placement hook]
  - plugins: {p: {answers: {placement: []}, paramsError: regions is missing}}
    expect:
      chosen: [a]
      held: PolicyFailed
      says: ["spec.params: regions is missing"]
