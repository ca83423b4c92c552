# A listener-domains annotation that cannot be read holds the gateway, and lets in nothing new.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
  - apply:
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: news.org}]}}
    patch:
      Gateway/web: {annotations: {pilotage.dev/listener-domains: "blog:news.org"}}
    expect:
      held: InvalidAnnotation
      objects: {a: [Gateway/shop/web]}
      says: [is not NAMESPACE=DOMAIN]
