# If the GatewayPlacement is lost while the CertificatePolicy fails, the Delivery keeps the key that was chosen.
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
  - delete: [GatewayPlacement/web]
    apply:
      CertificatePolicy/rule: {spec: {cel: {select: "dyn(1 / 0)"}}}
    expect:
      held: PolicyFailed
      says: ["version 1 for *.example.com"]
