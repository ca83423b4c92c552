# A set of another namespace learns that its listener fails, and not in which cluster or why.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    agents: {a: {addresses: [192.0.2.1], listeners: {web.www.blog: {Programmed: "False Invalid: a private detail"}}}}
    expect:
      says: ["the Gateway's owner can see the detail"]
      never: [ListenerSet/blog/www...a private detail]
