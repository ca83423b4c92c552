# A set's listener that works nowhere does not keep the Gateway from moving.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    agents: {a: {addresses: [192.0.2.1], listeners: {web.www.blog: {Programmed: False Invalid}}}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    agents: {b: {addresses: [192.0.2.2], listeners: {web.www.blog: {Programmed: False Invalid}}}}
    expect: {delivered: [b]}
