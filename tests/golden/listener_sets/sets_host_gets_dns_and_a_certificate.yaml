# A set's host is published and gets a certificate, whose key stays in the Gateway's namespace.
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
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      dns: {blog.example.com: a=100}
      says:
        - "certificate.dnsNames.0: blog.example.com$"
        - "objects.1.metadata.namespace: shop$"
        - "objects.2.spec.from.0.kind: ListenerSet$"
        - ListenerSet/blog/www.conditions...Programmed=True
        - "DNSReady=True Published: it is published"
