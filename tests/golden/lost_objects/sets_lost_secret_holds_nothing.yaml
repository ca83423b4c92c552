# A set's lost Secret stays in the cluster, and does not hold the Gateway.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - name: secure
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
      Secret/blog/tls: {certificate: {names: [www.example.com]}}
  - delete: [Secret/blog/tls]
    expect:
      held: false
      hosts: {a: [http, www.example.com]}
      says: [secretCopies.blog/tls]
