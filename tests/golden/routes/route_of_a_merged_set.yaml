# A route of a merged ListenerSet attaches to that set's listeners in the Gateway, and one of the Gateway only to its own.
steps:
  - apply:
      Cluster/a: {}
      ConfigMap/class: {data: {listenerSets: Merge}}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: shop, name: class}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name, pilotage.dev/routes: Deliver}
        spec:
          allowedListeners: {namespaces: {from: All}}
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      ListenerSet/blog/hosts: {spec: {listeners: [{name: posts, protocol: HTTP, port: 80, hostname: blog.example.com}]}}
      HTTPRoute/blog/posts: {spec: {parentRefs: [{kind: ListenerSet, name: hosts}]}}
      HTTPRoute/front: {}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says:
        - "objects.1.spec.parentRefs.0.sectionName: posts.hosts.blog"
        - "objects.1.spec.parentRefs.0.kind: Gateway"
        - "objects.2.spec.parentRefs.0.sectionName: web$"
        - blog/posts.parents...Programmed=True
  - delete: [ListenerSet/blog/hosts]
    expect: {objects: {a: [Gateway/shop/web, HTTPRoute/shop/front]}, never: [blog/posts.parents.0]}
