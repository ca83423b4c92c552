# When a Secret goes missing on the hub, the cluster keeps its copy and the Gateway is held.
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
    expect:
      held: MissingReference
      objects: {a: [Gateway/shop/web, Secret/shop/tls]}
      says: [version 1 for]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com], version: 2}}
    expect:
      held: false
      says: [version 2 for]
