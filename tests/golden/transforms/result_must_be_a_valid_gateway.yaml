# A transform's result is not sent if an API server would refuse it.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {mergePatch: {metadata: {labels: {a: not valid}}}}}
    expect:
      delivered: []
      held: InvalidResult
      says: [not a valid label value]
  - apply:
      TransformPolicy/change: {spec: {mergePatch: {metadata: {annotations: a}}}}
    expect:
      delivered: []
      says: [must be a map]
  - apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: add, path: "/spec/listeners/0/port", value: "80"}]}}
    expect:
      delivered: []
      says: ["spec.listeners[0].port: must be a whole number"]
  - apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: add, path: "/spec/listeners/0/hostname", value: A}]}}
    expect:
      delivered: []
      says: ["spec.listeners[0].hostname"]
  - apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: add, path: "/spec/listeners/0/protocol", value: QUIC}]}}
    expect:
      delivered: []
      says: [no listener can be served]
  - apply:
      TransformPolicy/change: {spec: {mergePatch: {spec: {listeners: []}}}}
    expect:
      delivered: []
      says: [must not be empty]
  - apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: copy, from: "/spec/listeners/0", path: "/spec/listeners/-"}]}}
    expect:
      delivered: []
      says: [another listener has this name]
