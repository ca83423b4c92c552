# A listener whose Secret does not exist is delivered to a tenant's own cluster, with unresolved references.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80}
            - name: https
              protocol: HTTPS
              port: 443
              hostname: www.example.com
              tls: {certificateRefs: [{name: tls}]}
    expect:
      listeners: {https: InvalidCertificateRef}
      hosts: {a: [http, www.example.com]}
      held: false
      says: [the Secret shop/tls does not exist, ResolvedRefs=False ListenersNotResolved]
