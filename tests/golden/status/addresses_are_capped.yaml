# A Gateway's status lists sixteen addresses, and says how many there are.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    agents:
      a:
        addresses:
          - 192.0.2.1
          - 192.0.2.2
          - 192.0.2.3
          - 192.0.2.4
          - 192.0.2.5
          - 192.0.2.6
          - 192.0.2.7
          - 192.0.2.8
          - 192.0.2.9
          - 192.0.2.10
          - 192.0.2.11
          - 192.0.2.12
          - 192.0.2.13
          - 192.0.2.14
          - 192.0.2.15
          - 192.0.2.16
      b: {addresses: [192.0.2.17]}
    expect:
      says: [status shows 16 of 17 addresses]
      never: [addresses.16]
