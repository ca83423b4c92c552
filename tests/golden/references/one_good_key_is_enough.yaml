# A listener with one good Secret and one missing one gets the good one.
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
              tls: {certificateRefs: [{name: gone}, {name: tls}]}
    expect:
      objects: {a: [Gateway/shop/web, Secret/shop/tls]}
      says: ["certificate.secret: tls$"]
