# Another namespace's routes can take a quarter of the room, and a new one pushes out none that is delivered.
flags: {max-delivery-bytes: 2000}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}
      HTTPRoute/blog/z: {}
  - apply: {HTTPRoute/blog/a: {}, HTTPRoute/blog/b: {}, HTTPRoute/blog/c: {}, HTTPRoute/blog/d: {}, HTTPRoute/own: {}}
    expect:
      says: [blog/d.parents...LimitExceeded, blog/z.parents...Accepted=True, shop/own.parents...Accepted=True]
