# A cluster keeps its good key when the Secret gets one that clients would refuse.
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
      Secret/tls: {certificate: {names: [www.example.com], version: 2, valid: [2020, 2021]}}
    expect:
      held: InvalidCertificate
      says: [expired at...keep the last good key]
      never: [version 2]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com], version: 2, valid: [2031, 2032]}}
    expect:
      held: InvalidCertificate
      says: [is not valid before]
      never: [version 2]
  - apply:
      Secret/tls: {certificate: {names: [www.example.com], version: 2, clientOnly: true}}
    expect:
      held: InvalidCertificate
      says: [is not for servers]
      never: [version 2]
  - apply:
      Secret/tls: {certificate: {names: [other.example.com], version: 2}}
    expect:
      held: InvalidCertificate
      says: [and not for www.example.com]
      never: [version 2]
