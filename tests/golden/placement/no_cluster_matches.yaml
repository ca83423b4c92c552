# A selector that matches no cluster of a new gateway is a warning, and no hold.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=c}}
    expect:
      chosen: []
      held: false
      says: [none of 2 clusters is chosen]
