# A selector of namespaces goes by the hub's labels. A neighbour's route starts no rollout, and leaves with its right.
steps:
  - apply:
      Cluster/a: {}
      Namespace/blog: {labels: {team: "yes"}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {team: "yes"}}}}}
    agents: {a: {addresses: [192.0.2.1]}}
  - apply: {HTTPRoute/blog/posts: {}, HTTPRoute/bank/login: {}}
    expect:
      objects: {a: [Gateway/shop/web, HTTPRoute/blog/posts]}
      rollout: null
      says: ["matchExpressions.0.values.0: blog", bank/login.parents...NotAllowedByListeners]
  - patch: {Namespace/blog: {labels: {team: "no"}}}
    expect: {objects: {a: [Gateway/shop/web]}, says: [blog/posts.parents...NotAllowedByListeners]}
