# A gateway in a namespace without clusters says that it has none.
steps:
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      chosen: []
      says: [no cluster is registered in the namespace shop]
