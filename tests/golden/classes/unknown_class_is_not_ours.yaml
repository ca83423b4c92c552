# A new Gateway whose class does not exist is nobody's.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {gatewayClassName: typo}}
    expect:
      delivered: []
      says: ["skipped: its class does not exist"]
