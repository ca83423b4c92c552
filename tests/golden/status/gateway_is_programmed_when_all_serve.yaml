# A Gateway is Programmed only once every chosen cluster serves it, and lists their addresses.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says: ["Programmed=False Pending: served by 1 of 2 clusters; not yet by b"]
  - agents: {b: {addresses: [lb.example.net]}}
    expect:
      says: ["Programmed=True Programmed: served by 2 of 2", "addresses.0.type: Hostname"]
