# A missing Secret leaves the cluster once the Gateway stops naming it.
steps:
  - apply:
      Cluster/a: {}
      Secret/tls: {certificate: {names: [www.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
  - delete: [Secret/tls]
    patch:
      Gateway/web: {spec: {listeners: [{name: http, protocol: HTTP, port: 80}]}}
    expect: {held: false, objects: {a: [Gateway/shop/web]}, never: [secretCopies]}
