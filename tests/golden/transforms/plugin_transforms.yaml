# A plugin's JSON Patch or merge patch is applied, and an empty answer changes nothing.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {transform: {mergePatch: {spec: {gatewayClassName: merged}}}}}}
    expect:
      says: ["gatewayClassName: merged$"]
  - plugins: {p: {answers: {transform: {jsonPatch: [{op: add, path: "/spec/gatewayClassName", value: patched}]}}}}
    expect:
      says: ["gatewayClassName: patched$"]
  - plugins: {p: {answers: {transform: {}}}}
    expect:
      says: ["objects.0.spec.gatewayClassName: istio$"]
