# When the certificate that a policy uses expires, the policy decides again.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Secret/wild: {certificate: {names: ["*.example.com"], valid: [2029, 2031]}}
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
        spec: {cel: {select: "size(certificates) > 0 ? {'use': certificates[0].name} : {'issue': [host]}"}}
    expect:
      says: [secretCopies.shop/wild]
  - wait: "8760h"
    expect:
      says: [secretCopies.shop/www.example.com-]
      never: [secretCopies.shop/wild]
