# The client certificate for backends is reported while it is missing, and delivered once it exists.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {tls: {backend: {clientCertificateRef: {name: client}}}}
    expect:
      says: [ResolvedRefs=False InvalidClientCertificateRef]
  - apply:
      Secret/client: {certificate: {names: [client.example.com], clientOnly: true}}
    expect: {objects: {a: [Gateway/shop/web, Secret/shop/client]}, never: [ResolvedRefs=False]}
