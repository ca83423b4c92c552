# A route whose AuthPolicy cannot be delivered is not delivered either.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}
      HTTPRoute/blog/admin: {}
      HTTPRoute/blog/posts: {}
      AuthPolicy/blog/login: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: admin}}}
      TransformPolicy/broken: {spec: {kinds: [AuthPolicy], jsonPatch: [{op: remove, path: /spec/absent}]}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {objects: {a: [Gateway/shop/web, HTTPRoute/blog/posts]}, says: [blog/admin.parents...Programmed=False Held]}
