# A certificate cannot have more than a hundred names.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
      CertificatePolicy/rule:
        spec: {cel: {select: "{'issue': [host] + lists.range(100).map(n, 'h' + string(n) + '.example.com')}"}}
    expect:
      held: InvalidResult
      says: ["at most 100 names, not 101"]
