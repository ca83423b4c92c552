# An edit that shuts a neighbour out is rolled out like any other, but the neighbour's own deletion does not wait.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}
      HTTPRoute/blog/posts: {}
    agents: {a: {addresses: [192.0.2.1], when: {'"Same"': {routes: {web: 0}}}}}
  - patch: {Gateway/web: {spec: {listeners: [{name: web, protocol: HTTP, port: 80}]}}}
    run: true
    expect: {held: RolloutFailed, objects: {a: [Gateway/shop/web, HTTPRoute/blog/posts]}}
  - delete: [HTTPRoute/blog/posts]
    expect: {objects: {a: [Gateway/shop/web]}}
