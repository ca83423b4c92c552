# A hold ends as soon as its policy is mended.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/rule: {spec: {cel: {filter: 'cluster.lables.region == "us"'}}}
    expect:
      chosen: [a]
      says: [Held=True...did you mean]
  - apply:
      PlacementPolicy/rule: {spec: {cel: {filter: "true"}}}
    expect: {chosen: [a, b], held: false}
