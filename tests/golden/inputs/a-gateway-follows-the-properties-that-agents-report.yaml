# A policy reads what agents report, and an annotation of the cluster's Secret takes precedence.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/largest: {spec: {count: 1, cel: {score: int(cluster.properties.nodes)}}}
    agents: {a: {properties: {nodes: "5"}}, b: {properties: {nodes: "3"}}}
    expect: {chosen: [a], held: false}
  - agents: {b: {properties: {nodes: "9"}}}
    expect: {chosen: [b]}
  - patch:
      Cluster/b: {annotations: {property.pilotage.dev/nodes: "1"}}
    expect: {chosen: [a]}
