# A failed test, a bad expression, a wrong result and a malformed policy each keep the last Delivery.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {mergePatch: {spec: {gatewayClassName: good}}}}
  - apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: test, path: "/kind", value: Pod}]}}
    expect:
      held: PolicyFailed
      says: [not the one tested for, "gatewayClassName: good$"]
  - apply:
      TransformPolicy/change: {spec: {cel: {mergePatch: objcet}}}
    expect:
      held: InvalidPolicy
      says: [did you mean, "gatewayClassName: good$"]
  - apply:
      TransformPolicy/change: {spec: {cel: {mergePatch: "dyn([])"}}}
    expect:
      held: InvalidResult
      says: ["must be a map, not a list", "gatewayClassName: good$"]
  - apply:
      TransformPolicy/change: {spec: {cel: {when: dyn(1), mergePatch: "{}"}}}
    expect:
      held: InvalidResult
      says: [must be a boolean, "gatewayClassName: good$"]
  - apply:
      TransformPolicy/change: {spec: {cel: {mergePatch: dyn(cluster.labels.nope)}}}
    expect:
      held: PolicyFailed
      says: [nope, "gatewayClassName: good$"]
  - apply:
      TransformPolicy/change: {spec: {plugin: {name: deleted}}}
    expect:
      held: PluginUnavailable
      says: [does not exist, "gatewayClassName: good$"]
  - apply:
      TransformPolicy/change: {spec: {kinds: [Secret], mergePatch: {}}}
    expect:
      held: InvalidPolicy
      says: ['can be transformed, not "Secret"', "gatewayClassName: good$"]
  - apply:
      TransformPolicy/change: {spec: {mergePatch: {}, jsonPatch: []}}
    expect:
      held: InvalidPolicy
      says: [exactly one, "gatewayClassName: good$"]
