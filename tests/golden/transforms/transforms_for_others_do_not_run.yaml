# Another tenant's transform, and a shared one for another namespace, change nothing.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/bank/foreign: {spec: {mergePatch: {metadata: {labels: {foreign: ran}}}}}
      TransformPolicy/pilotage-system/elsewhere:
        spec:
          namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: bank}}
          mergePatch: {metadata: {labels: {elsewhere: ran}}}
      TransformPolicy/pilotage-system/here:
        spec:
          namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
          mergePatch: {metadata: {labels: {here: ran}}}
    expect:
      says: ["labels.here: ran"]
      never: [labels.foreign, labels.elsewhere]
