# A cluster that is registered again under a new epoch gets its gateway in a new mailbox.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Cluster/a: {annotations: {pilotage.dev/epoch: "2"}}
    expect:
      delivered: [a]
      says: ["to a: ClusterRemoved"]
