# A CertificatePolicy can give a set's listener one of the owner's certificates, under a grant.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www:
        spec:
          listeners:
            - name: secure
              protocol: HTTPS
              port: 443
              hostname: blog.example.com
              tls: {certificateRefs: [{name: absent}]}
      CertificatePolicy/rule: {spec: {cel: {select: '{"use": "wild"}'}}}
      Secret/wild: {certificate: {names: ["*.example.com"]}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      dns: {blog.example.com: a=100}
      says: [secretCopies.shop/wild, "objects.2.spec.from.0.kind: ListenerSet$"]
