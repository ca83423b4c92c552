# A Gateway is not Accepted when every cluster's data plane refuses it, and is while one takes it.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents:
      a:
        addresses: [192.0.2.1]
        conditions: {Accepted: "False UnsupportedAddress: no such pool", Programmed: False Pending}
      b:
        addresses: [192.0.2.2]
        conditions: {Accepted: "False UnsupportedAddress: no such pool", Programmed: False Pending}
    expect:
      states: {a: Failed, b: Failed}
      says: ["Accepted=False UnsupportedAddress: a reports: no such pool"]
  - agents: {b: {addresses: [192.0.2.2]}}
    expect:
      says: ["shop/web.status.conditions.0: Accepted=True"]
