# A field that the hub does not know reaches the cluster, with a warning if it looks like a typo.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners: [{name: http, protocol: HTTP, port: 80, future: {a: 1}}]
          infrastucture: {labels: {a: b}}
          somethingNew: [1]
    expect:
      held: false
      says:
        - "objects.0.spec.listeners.0.future.a: 1$"
        - "objects.0.spec.somethingNew.0: 1$"
        - 'warning: Gateway/shop/web...did you mean "infrastructure"'
