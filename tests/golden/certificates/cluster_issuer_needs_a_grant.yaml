# With --require-domain-grants, a ClusterIssuer signs only for names that the admin has granted.
flags: {require-domain-grants: true}
steps:
  - apply:
      Cluster/a: {}
      Namespace/shop: {annotations: {pilotage.dev/domains: shop.org}}
      ManagedZone/corp-org:
        spec:
          domainName: corp.org
          provider: {type: RFC2136, secretRef: {name: key}}
          issuerRef: {kind: ClusterIssuer, name: acme}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - name: https
              protocol: HTTPS
              port: 443
              hostname: "*.corp.org"
              tls: {certificateRefs: [{name: absent}]}
    expect: {never: [issues]}
  - apply:
      Namespace/shop: {annotations: {pilotage.dev/domains: corp.org}}
    expect:
      says: [issues.wildcard.corp.org]
