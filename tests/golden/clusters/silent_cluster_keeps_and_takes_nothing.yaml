# A cluster whose agent is silent keeps its gateways, takes no new ones, and can be emptied.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
    agents: {a: {addresses: [192.0.2.1]}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents: {a: silent, b: silent}
    expect:
      delivered: [a, c]
      rejected: {b: "NotReady: its agent is not alive"}
      states: {a: Unreachable, c: Pending}
      says: [no heartbeat from a]
  - apply:
      PlacementPolicy/rule: {spec: {count: 0}}
    expect: {delivered: []}
