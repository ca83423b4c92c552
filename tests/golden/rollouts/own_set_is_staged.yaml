# A wrong edit of a ListenerSet in the Gateway's namespace is taken back.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          allowedListeners: {namespaces: {from: All}}
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1], when: {typo: {routes: {blog.blog.shop: 0}}}}
      b: {addresses: [192.0.2.2], when: {typo: {routes: {blog.blog.shop: 0}}}}
      c: {addresses: [192.0.2.3], when: {typo: {routes: {blog.blog.shop: 0}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - apply:
      ListenerSet/blog: {spec: {listeners: [{name: blog, protocol: HTTP, port: 80, hostname: blog.example.com}]}}
  - apply:
      ListenerSet/blog: {spec: {listeners: [{name: blog, protocol: HTTP, port: 80, hostname: typo.example.com}]}}
    run: true
    expect:
      held: RolloutFailed
      dns: {blog.example.com: a=100 b=100 c=100}
      says: ["spec.listeners[blog].hostname of ListenerSet shop/blog went from"]
