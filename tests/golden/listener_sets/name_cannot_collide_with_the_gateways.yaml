# A set's listener is refused if its full name is that of one of the Gateway's.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web.www.blog, protocol: HTTP, port: 80}], allowedListeners: {namespaces: {from: All}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    expect:
      objects: {a: [Gateway/shop/web]}
      says: [rename it]
