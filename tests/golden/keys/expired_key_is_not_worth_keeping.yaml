# Once the last good key has expired itself, the unfit one is delivered.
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
      Secret/tls: {certificate: {names: [www.example.com], valid: [2029, 2031]}}
  - apply:
      Secret/tls: {certificate: {names: [other.example.com], version: 2}}
    expect: {held: InvalidCertificate}
  - wait: "8760h"
    expect:
      held: false
      says: [version 2, clients will refuse it]
