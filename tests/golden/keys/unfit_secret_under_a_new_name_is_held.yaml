# A listener that turns from a good Secret to an unfit one keeps its last Delivery.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
      Secret/tls: {certificate: {names: [www.example.com]}}
  - apply:
      Secret/renamed: {certificate: {names: [www.example.com], valid: [2020, 2021]}}
    patch:
      Gateway/web:
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: renamed}]}
    expect: {held: InvalidCertificate, objects: {a: [Gateway/shop/web, Secret/shop/tls]}}
