# A transform cannot change a set's parent. That holds the gateway only if the set is the tenant's own.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
      TransformPolicy/change: {spec: {kinds: [ListenerSet], mergePatch: {spec: {parentRef: {name: other}}}}}
    expect:
      held: false
      objects: {a: [Gateway/shop/web]}
      says: [may not change /spec/parentRef]
  - apply:
      ListenerSet/own: {spec: {listeners: [{name: own, protocol: HTTP, port: 80, hostname: own.example.com}]}}
    expect: {held: InvalidResult}
