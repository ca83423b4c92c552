# A Secret whose key stops matching its certificate does not replace the cluster's copy.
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
      Secret/tls: {certificate: {names: [www.example.com], version: 2, keyVersion: 3}}
    expect:
      objects: {a: [Gateway/shop/web, Secret/shop/tls]}
      says: [is not the key of its tls.crt, version 1 for]
      never: [version 2]
