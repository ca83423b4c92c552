# A Plugin is Loading at first, and then lists its hooks and its digest.
steps:
  - apply:
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    expect:
      says: [Ready=False Loading]
  - plugins: {p: {answers: {placement: [], health: {}}}}
    expect:
      says: [Ready=True Loaded, "hooks.0: placement", "hooks.1: health"]
  - plugins: {p: {loadError: it is not WebAssembly}}
    expect:
      says: ["Ready=False LoadFailed: it is not WebAssembly"]
