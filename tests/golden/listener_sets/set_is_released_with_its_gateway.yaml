# When the Gateway is deleted, its set's status says that no controller serves it.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    agents: {a: {addresses: [192.0.2.1]}}
  - delete: [Gateway/web]
    expect:
      says: [ListenerSet/blog/www.conditions...Accepted=Unknown Pending]
