# A listener can change its hostname and its key together.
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
      Secret/tls: {certificate: {names: [new.example.com], version: 2}}
    patch:
      Gateway/web:
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: new.example.com
              tls: {certificateRefs: [{name: tls}]}
    expect:
      held: false
      says: [version 2]
      never: [problems]
