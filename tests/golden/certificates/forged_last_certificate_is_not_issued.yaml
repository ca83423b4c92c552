# A certificate that a tenant writes into its GatewayPlacement is not issued for names outside its zones.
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
      CertificatePolicy/rule: {spec: {cel: {select: "dyn(1 / 0)"}}}
      GatewayPlacement/web:
        spec:
          clusters: [{name: a}]
          certificates:
            - listener: https
              secret: bank.com-e60191ad83590732
              dnsNames: [bank.com, www.example.com]
              issuerRef: {kind: Embedded}
    expect: {held: PolicyFailed, never: [bank.com]}
