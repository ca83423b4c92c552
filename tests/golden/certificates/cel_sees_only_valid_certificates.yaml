# CEL sees the tenant's valid TLS Secrets, and no other tenant's, other type or broken one.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Secret/wild: {certificate: {names: ["*.example.com"]}}
      Secret/bank/foreign: {certificate: {names: ["*.example.com"]}}
      Secret/opaque: {certificate: {names: ["*.example.com"]}, type: Opaque}
      Secret/broken: {certificate: {names: ["*.example.com"], keyVersion: 2}}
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
        spec:
          cel:
            select: "certificates.map(c, c.name) == ['wild'] && certificates[0].notAfter > timestamp('2034-01-01T00:00:00Z') && certificates[0].keyType == 'Ed25519' && certificates[0].issuer == 'CN=golden' && zone == 'example.com' && listener.port == 443 ? {'use': certificates[0].name} : {}"
    expect: {held: false, objects: {a: [Gateway/shop/web, Secret/shop/wild]}}
