# A certificate's names are put in one spelling, sorted, and ordered once.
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
      CertificatePolicy/rule: {spec: {cel: {select: "{'issue': [host, 'Www.Example.com.', zone, host]}"}}}
    expect:
      says: [version 1 for example.com www.example.com (]
