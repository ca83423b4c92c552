# An unknown protocol is refused, and a data plane's own is passed on.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: typo, protocol: http, port: 81}
            - {name: quic, protocol: example.com/quic, port: 82}
            - {name: hbone, protocol: HBONE, port: 15008}
    expect:
      listeners: {typo: UnsupportedProtocol}
      hosts: {a: [quic, hbone]}
      says: [Accepted=True ListenersNotValid]
