# A listener's attachedRoutes is the most that any cluster has.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents: {a: {addresses: [192.0.2.1], routes: {http: 2}}, b: {addresses: [192.0.2.2], routes: {http: 3}}}
    expect:
      says: ["attachedRoutes: 3$"]
