# A mistyped guardrail still holds when the tenant selects another cluster, which the guardrail keeps out too.
steps:
  - apply:
      Cluster/a: {labels: {region: us}}
      Cluster/b: {labels: {region: us}}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
  - apply:
      PlacementPolicy/pilotage-system/eu-only: {spec: {clusterSelector: {matchLabels: {region: ue}}}}
  - patch: {Gateway/web: {annotations: {kuadrant.io/placement: name=b}}}
    expect: {chosen: [a], delivered: [a], held: TooFewClusters}
