# A CA's ConfigMap is delivered with only ca.crt, after the transforms for its kind.
steps:
  - apply:
      Cluster/a: {}
      Secret/tls: {certificate: {names: [www.example.com]}}
      TransformPolicy/change: {spec: {kinds: [ConfigMap], mergePatch: {metadata: {labels: {seen: it}}}}}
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
    expect: {listeners: {https: NoValidCACertificate}}
  - apply:
      ConfigMap/ca: {certificate: {names: [ca.example.com]}, data: {other: stays behind}}
    expect:
      listeners: {https: Accepted}
      says: ["metadata.labels.seen: it$", "data.ca.crt: <version 1 for ca.example.com>"]
      never: [stays behind]
