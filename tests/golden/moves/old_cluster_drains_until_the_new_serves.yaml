# The old cluster keeps the gateway until its replacement serves it.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    expect: {delivered: [a, b], states: {a: Draining, b: Pending}}
  - agents: {b: {addresses: [192.0.2.2]}}
    expect:
      delivered: [b]
      says: ["to a: Moved"]
