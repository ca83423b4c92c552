# When a client CA goes missing, the cluster keeps its whole last Delivery.
steps:
  - apply:
      Cluster/a: {}
      Secret/tls: {certificate: {names: [www.example.com]}}
      ConfigMap/ca: {certificate: {names: [ca.example.com]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
          tls: {frontend: {default: {validation: {caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}}}}
  - delete: [ConfigMap/ca]
    patch:
      Gateway/web:
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
            - {name: http, protocol: HTTP, port: 80}
    expect:
      held: MissingReference
      hosts: {a: [www.example.com]}
      says: ["objects...kind: ConfigMap"]
