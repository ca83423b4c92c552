# A set's listener loses to the Gateway's own, which is named to a set of the same namespace.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]
          allowedListeners: {namespaces: {from: All}}
      ListenerSet/more:
        spec:
          listeners:
            - {name: again, protocol: HTTP, port: 80, hostname: www.example.com}
            - {name: tcp, protocol: TCP, port: 80}
    expect:
      listeners: {web: Accepted, again.more.shop: HostnameConflict, tcp.more.shop: ProtocolConflict}
      objects: {a: [Gateway/shop/web]}
      says: [the listener web of the Gateway web, Accepted=False ListenersNotValid]
