# HTTPS and TLS can share a port when their hostnames differ.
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
            - name: raw
              protocol: TLS
              port: 443
              hostname: db.example.com
              tls: {mode: Passthrough, certificateRefs: [{name: ignored}]}
    expect:
      listeners: {https: Accepted, raw: Accepted}
      says: ["supportedKinds.0: TLSRoute"]
