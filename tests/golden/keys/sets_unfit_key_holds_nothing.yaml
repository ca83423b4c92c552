# A set's unfit key stays back, and does not hold the Gateway.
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
  - apply:
      Secret/blog/tls: {certificate: {names: [www.example.com], version: 2, valid: [2020, 2021]}}
    expect:
      held: false
      hosts: {a: [http, www.example.com]}
      says: [version 1 for]
      never: [version 2]
