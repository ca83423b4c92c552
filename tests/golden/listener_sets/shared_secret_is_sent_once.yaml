# A Secret that the Gateway and a set both name is delivered once.
steps:
  - apply:
      Cluster/a: {}
      Secret/tls: {certificate: {names: ["*.example.com"]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
          allowedListeners: {namespaces: {from: All}}
      ListenerSet/own:
        spec:
          listeners:
            - {name: api, protocol: HTTPS, port: 443, hostname: api.example.com, tls: {certificateRefs: [{name: tls}]}}
    expect: {objects: {a: [Gateway/shop/web, Secret/shop/tls, ListenerSet/shop/own]}}
