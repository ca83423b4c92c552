# A transform cannot set a key under pilotage.dev/, an owner or a status.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {mergePatch: {metadata: {annotations: {pilotage.dev/source: a/b}}}}}
    expect:
      delivered: []
      held: InvalidResult
      says: [ownership marks]
  - apply:
      TransformPolicy/change: {spec: {mergePatch: {metadata: {labels: {pilotage.dev/mailbox: a}}}}}
    expect:
      delivered: []
      says: [ownership marks]
  - apply:
      TransformPolicy/change: {spec: {mergePatch: {metadata: {ownerReferences: []}}}}
    expect:
      delivered: []
      says: ['may not set "/metadata/ownerReferences"']
  - apply:
      TransformPolicy/change: {spec: {mergePatch: {status: {}}}}
    expect:
      delivered: []
      says: ['may not set "/status"']
