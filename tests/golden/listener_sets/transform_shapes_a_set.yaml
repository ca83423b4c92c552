# A transform for ListenerSets changes the delivered set.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
      TransformPolicy/change:
        spec: {kinds: [ListenerSet], jsonPatch: [{op: replace, path: "/spec/listeners/0/port", value: 8080}]}
    expect:
      held: false
      says: ["objects.1.spec.listeners.0.port: 8080$"]
