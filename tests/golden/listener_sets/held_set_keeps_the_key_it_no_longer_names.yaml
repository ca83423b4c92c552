# A set whose edit is held keeps the key of its old listener, although the edit no longer names that Secret.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      Secret/blog/tls: {certificate: {names: [blog.example.com]}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - {name: secure, protocol: HTTPS, port: 443, hostname: blog.example.com, tls: {certificateRefs: [{name: tls}]}}
      TransformPolicy/change:
        spec: {kinds: [ListenerSet], cel: {when: 'object.spec.listeners[0].hostname == ""', mergePatch: "{}"}}
  - apply:
      ListenerSet/blog/www: {spec: {listeners: [{name: any, protocol: HTTP, port: 81}]}}
    expect:
      hosts: {a: [http, blog.example.com]}
      says: ["ListenerSet/blog/www, which stays as it was", secretCopies.blog/tls]
  - delete: [ListenerSet/blog/www]
    expect: {never: [secretCopies.blog/tls]}
