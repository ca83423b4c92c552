# A set is told when its Gateway is not valid.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners: [{name: http, protocol: HTTP, port: 80}, {name: http, protocol: HTTP, port: 81}]
          allowedListeners: {namespaces: {from: All}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    expect:
      says: [Accepted=False ParentNotAccepted]
