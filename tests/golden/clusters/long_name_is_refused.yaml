# A cluster whose name is longer than --max-cluster-name is no candidate.
flags: {max-cluster-name: 3}
steps:
  - apply:
      Cluster/a: {}
      Cluster/long: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      chosen: [a]
      says: ["error: Secret/shop/long...--max-cluster-name"]
