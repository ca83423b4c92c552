# Without a zone, a cluster without an address can replace another without one.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
    agents: {a: {addresses: []}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    agents: {b: {addresses: []}}
    expect: {delivered: [b]}
