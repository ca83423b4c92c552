# UDP and TCP can share a port, and each supports its own kind of route.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: udp, protocol: UDP, port: 53}, {name: tcp, protocol: TCP, port: 53}]}
    expect:
      hosts: {a: [udp, tcp]}
      says: ["supportedKinds.0: UDPRoute", "supportedKinds.0: TCPRoute"]
