# An object with another owner in a cluster makes that cluster's state Conflict.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents:
      a:
        addresses: [192.0.2.1]
        conditions:
          Applied: "False Conflict: the Gateway shop/web has another owner"
          Accepted: absent
          Programmed: absent
        listeners: {http: {Programmed: absent}}
    expect:
      states: {a: Conflict}
      says: ["Programmed=False Conflict...a reports: the Gateway shop/web has another owner"]
