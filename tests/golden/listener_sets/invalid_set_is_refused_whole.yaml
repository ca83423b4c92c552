# A set that an API server would refuse is not accepted, and the Gateway is unharmed.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
            - {name: web, protocol: HTTP, port: 80, hostname: other.example.com}
    expect:
      held: false
      objects: {a: [Gateway/shop/web]}
      says: [ListenerSet/blog/www.conditions...Accepted=False Invalid]
