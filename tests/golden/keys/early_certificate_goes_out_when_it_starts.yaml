# A certificate that is not valid yet replaces the good key as soon as it is.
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
      Secret/tls: {certificate: {names: [www.example.com], version: 2, valid: [2031, 2036]}}
    expect:
      held: InvalidCertificate
      says: ["expires: 2031"]
  - wait: "8760h"
    expect:
      held: false
      says: [version 2]
