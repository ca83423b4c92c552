# A guardrail binds only the tenants that its namespaceSelector selects.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/pilotage-system/only-a:
        spec:
          clusterSelector: {matchLabels: {name: a}}
          namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: bank}}
    expect: {chosen: [a, b]}
  - patch:
      PlacementPolicy/pilotage-system/only-a:
        spec: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}}
    expect: {chosen: [a]}
