# A set's listener is valid but not delivered while its certificate is being issued.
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
    issuer: fails
    expect:
      objects: {a: [Gateway/shop/web]}
      says: [ListenerSet/blog/www.conditions...Accepted=True, "Programmed=False Pending: the certificate"]
      never: [the issuer refuses]
