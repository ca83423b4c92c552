# When a transform fails on another namespace's set, that set and its key stay as they were, and the rest goes on.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      Secret/blog/tls: {certificate: {names: [blog.example.com]}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - name: secure
              protocol: HTTPS
              port: 443
              hostname: blog.example.com
              tls: {certificateRefs: [{name: tls}]}
      TransformPolicy/change:
        spec: {kinds: [ListenerSet], cel: {when: 'object.spec.listeners[0].hostname == ""', mergePatch: "{}"}}
  - apply:
      ListenerSet/blog/www:
        spec:
          listeners:
            - {name: any, protocol: HTTP, port: 81}
            - name: secure
              protocol: HTTPS
              port: 443
              hostname: blog.example.com
              tls: {certificateRefs: [{name: tls}]}
      ListenerSet/news/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: news.example.com}]}}
    expect:
      held: false
      hosts: {a: [http, blog.example.com, news.example.com]}
      says:
        - "ListenerSet/blog/www, which stays as it was"
        - secretCopies.blog/tls
        - "Programmed=False Invalid: a transform of the gateway fails"
