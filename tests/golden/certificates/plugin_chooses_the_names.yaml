# A plugin chooses a certificate's names.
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
      CertificatePolicy/rule: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {certificate: {issue: ["*.example.com"]}}}}
    expect:
      says: ["version 1 for *.example.com"]
