# A name is not ordered beside the wildcard that covers it.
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
        spec: {cel: {select: "{'issue': [host, '*.example.com', 'example.com', 'deep.www.example.com']}"}}
    expect:
      says: ["version 1 for *.example.com deep.www.example.com example.com ("]
