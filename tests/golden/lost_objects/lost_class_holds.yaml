# A gateway whose GatewayClass vanishes stays ours, and keeps what it has.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents: {a: {addresses: [192.0.2.1]}}
  - delete: [GatewayClass/pilotage]
    expect:
      delivered: [a]
      held: InvalidParameters
      says: [the GatewayClass does not exist]
