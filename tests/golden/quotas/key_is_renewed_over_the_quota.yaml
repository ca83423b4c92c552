# A gateway whose edit is over the quota on Deliveries still gets its renewed key.
flags: {max-tenant-delivery-bytes: 8500}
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
    expect: {held: false}
  - apply:
      Secret/tls: {certificate: {names: [www.example.com], version: 2}}
      Secret/api: {certificate: {names: [api.example.com]}}
      Secret/docs: {certificate: {names: [docs.example.com]}}
    patch:
      Gateway/web:
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
            - {name: api, protocol: HTTPS, port: 443, hostname: api.example.com, tls: {certificateRefs: [{name: api}]}}
            - name: docs
              protocol: HTTPS
              port: 443
              hostname: docs.example.com
              tls: {certificateRefs: [{name: docs}]}
    expect:
      held: LimitExceeded
      hosts: {a: [www.example.com]}
      says: [version 2]
