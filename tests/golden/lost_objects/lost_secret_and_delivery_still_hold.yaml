# With the Secret and the Delivery both gone, the GatewayPlacement still shows that the cluster has the key.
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
  - delete: [Secret/tls, Delivery/a]
    expect: {held: MissingReference, objects: {a: [Gateway/shop/web, Secret/shop/tls]}}
