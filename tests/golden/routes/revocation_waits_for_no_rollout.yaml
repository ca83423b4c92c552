# A neighbour's route leaves the clusters that are behind as soon as its Namespace loses the label that a listener asks for.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Namespace/blog: {labels: {team: "yes"}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {team: "yes"}}}}}
      HTTPRoute/blog/posts: {}
      RolloutPolicy/stages: {spec: {stages: [{count: 1, approval: true}]}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
  - patch: {Gateway/web: {labels: {edited: "yes"}}}
    run: true
    expect: {behind: [b], objects: {b: [Gateway/shop/web, HTTPRoute/blog/posts]}}
  - patch: {Namespace/blog: {labels: {team: "no"}}}
    expect: {objects: {a: [Gateway/shop/web], b: [Gateway/shop/web]}}
