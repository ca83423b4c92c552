# A new key in a Secret replaces the cluster's copy, and leaves the Delivery as it is.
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
    expect:
      says: [version 1 for]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com], version: 2}}
    expect:
      held: false
      says: [version 2 for]
