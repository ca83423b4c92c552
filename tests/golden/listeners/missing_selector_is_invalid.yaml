# from: Selector without a selector is refused, for routes and for ListenerSets.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: http, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: Selector}}}]}
    expect:
      chosen: []
      held: InvalidGateway
      says: ["allowedRoutes.namespaces.selector: is required"]
  - apply:
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {allowedListeners: {namespaces: {from: Selector}}}
    expect:
      chosen: []
      held: InvalidGateway
      says: ["allowedListeners.namespaces.selector: is required"]
