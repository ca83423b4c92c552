# HTTP cannot share a port with TCP or with TLS.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80}
            - {name: one, protocol: HTTP, port: 81}
            - {name: tcp, protocol: TCP, port: 81}
            - {name: two, protocol: HTTP, port: 82}
            - {name: tls, protocol: TLS, port: 82, tls: {mode: Passthrough}}
    expect:
      listeners: {one: ProtocolConflict, tcp: ProtocolConflict, two: ProtocolConflict, tls: ProtocolConflict}
      hosts: {a: [http]}
