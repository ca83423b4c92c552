# With no good key to keep, a certificate that clients will refuse is delivered with a warning.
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
      Secret/tls: {certificate: {names: [www.example.com], valid: [2020, 2021]}}
    expect:
      held: false
      objects: {a: [Gateway/shop/web, Secret/shop/tls]}
      says: [expired at...clients will refuse it]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com], valid: [2031, 2032]}}
    expect:
      held: false
      says: [is not valid before...clients will refuse it]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com], clientOnly: true}}
    expect:
      held: false
      says: [is not for servers...clients will refuse it]
  - apply:
      Secret/tls: {certificate: {names: [other.example.com]}}
    expect:
      held: false
      says: ["and not for www.example.com; clients will refuse it"]
