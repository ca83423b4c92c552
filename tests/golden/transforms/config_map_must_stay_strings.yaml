# A transform cannot put anything but strings into a ConfigMap.
steps:
  - apply:
      Cluster/a: {}
      Secret/tls: {certificate: {names: [www.example.com]}}
      ConfigMap/ca: {certificate: {names: [ca.example.com]}}
      TransformPolicy/change: {spec: {kinds: [ConfigMap], mergePatch: {data: {number: 1}}}}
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
    expect:
      held: InvalidResult
      says: [must be a map of strings]
