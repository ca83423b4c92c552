# The owner's limits on a namespace's domains apply to its routes too.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver, pilotage.dev/listener-domains: blog=blog.example.com}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}
      HTTPRoute/blog/own: {spec: {hostnames: [blog.example.com]}}
      HTTPRoute/blog/theirs: {spec: {hostnames: [www.example.com]}}
      HTTPRoute/blog/every: {}
    expect:
      objects: {a: [Gateway/shop/web, HTTPRoute/blog/own]}
      says: [blog/theirs.parents...HostnameNotPermitted, blog/every.parents...HostnameNotPermitted]
