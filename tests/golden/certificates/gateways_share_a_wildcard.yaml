# Two gateways whose hosts one wildcard covers use the same Secret.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      CertificatePolicy/rule: {spec: {names: ["*.example.com"]}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: absent}]}
      Gateway/zoo:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: zoo.example.com
              tls: {certificateRefs: [{name: absent}]}
    expect:
      says:
        - "shop/web.placement.spec.secrets.0: shop/wildcard.example.com-46ea7d593515ad5e"
        - "shop/zoo.placement.spec.secrets.0: shop/wildcard.example.com-46ea7d593515ad5e"
