# A JSON Patch that is malformed, or copies from nowhere, holds with the number of its operation.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {cel: {jsonPatch: '[{"op": "append", "path": "/a"}]'}}}
    expect:
      held: InvalidResult
      says: [operation 0 is not valid JSON Patch]
  - apply:
      TransformPolicy/change: {spec: {cel: {jsonPatch: "dyn({})"}}}
    expect:
      held: InvalidResult
      says: [must be a list of operations]
  - apply:
      TransformPolicy/change: {spec: {jsonPatch: [{op: copy, from: "/nope", path: "/spec/a"}]}}
    expect:
      held: PolicyFailed
      says: ["nothing at `from`"]
