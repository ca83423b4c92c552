# An address or a reason that the API server would refuse does not get from a report into the status.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents: {a: {addresses: [not a host, 192.0.2.1], listeners: {http: {ResolvedRefs: "False not_a-word: \u001b[2J"}}}}
    expect:
      says: ["ResolvedRefs=False Invalid: a reports"]
      never: [not a host, not_a-word]
