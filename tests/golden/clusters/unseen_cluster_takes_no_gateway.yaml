# A cluster takes no gateway until its agent has called.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents: {a: unseen}
    expect: {chosen: [], rejected: {a: "NotReady: its agent has never called"}}
  - agents: {a: idle}
    expect: {chosen: [a]}
