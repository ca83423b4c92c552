# A transform plugin's answer must be one patch, under its own key.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {transform: {patch: {}}}}}
    expect:
      held: InvalidResult
      says: ['returned the key "patch"']
  - plugins: {p: {answers: {transform: {jsonPatch: [], mergePatch: {}}}}}
    expect:
      held: InvalidResult
      says: [several keys]
  - plugins: {p: {answers: {transform: []}}}
    expect:
      held: InvalidResult
      says: [no JSON object]
