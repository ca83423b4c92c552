# A Gateway without allowedListeners takes no set, and from: Same takes only those of its namespace.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      ListenerSet/own: {spec: {listeners: [{name: own, protocol: HTTP, port: 80, hostname: own.example.com}]}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    expect:
      hosts: {a: [http]}
      says: [ListenerSet/shop/own...NotAllowed]
  - patch:
      Gateway/web: {spec: {allowedListeners: {namespaces: {from: Same}}}}
    expect:
      hosts: {a: [http, own.example.com]}
      says: ["attachedListenerSets: 1$", ListenerSet/blog/www...NotAllowed]
