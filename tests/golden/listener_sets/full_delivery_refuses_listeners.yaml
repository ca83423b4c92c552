# Sets that would overfill a Delivery lose listeners, and hold nothing.
flags: {max-delivery-bytes: 2600}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/a: {spec: {listeners: [{name: one, protocol: HTTP, port: 80, hostname: one.example.com}]}}
      ListenerSet/blog/b: {spec: {listeners: [{name: two, protocol: HTTP, port: 80, hostname: two.example.com}]}}
      ListenerSet/blog/c: {spec: {listeners: [{name: three, protocol: HTTP, port: 80, hostname: three.example.com}]}}
    expect:
      held: false
      listeners: {one.a.blog: Accepted, three.c.blog: TooManyListeners}
      says: [its Delivery is full]
