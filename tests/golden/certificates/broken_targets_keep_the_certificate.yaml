# A CertificatePolicy whose targets cannot be read holds the gateway that followed it.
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
      CertificatePolicy/rule: {spec: {names: ["*.example.com"]}}
  - patch:
      CertificatePolicy/rule: {spec: {targetSelector: {matchLabels: {not a key: a}}}}
    expect:
      held: InvalidPolicy
      says: ["version 1 for *.example.com"]
