# A set is not delivered where a transform leaves none of its listeners usable.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
      TransformPolicy/change:
        spec: {kinds: [ListenerSet], jsonPatch: [{op: replace, path: "/spec/listeners/0/protocol", value: GOPHER}]}
    expect: {held: false, objects: {a: [Gateway/shop/web]}}
