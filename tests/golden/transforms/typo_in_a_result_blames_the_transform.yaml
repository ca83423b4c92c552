# A misspelt field that a transform adds is a warning on that transform, unless the Gateway has it too.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {mergePatch: {spec: {infrastucture: {annotations: {a: b}}}}}}
    expect:
      held: false
      says: ['warning: TransformPolicy/shop/change...did you mean "infrastructure"']
  - apply:
      TransformPolicy/change:
        spec: {mergePatch: {spec: {infrastucture: {}, infrastructure: {labels: {team: Shop Front}}}}}
    expect:
      held: InvalidResult
      says: [spec.infrastructure.labels.team, 'did you mean "infrastructure"']
  - apply:
      TransformPolicy/change: {spec: {mergePatch: {spec: {infrastructure: {}}}}}
    patch:
      Gateway/web: {spec: {infrastucture: {}}}
    expect:
      says: ["warning: Gateway/shop/web"]
      never: [problems...TransformPolicy]
