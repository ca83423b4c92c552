# An HTTPS listener in a zone needs no tls field at all.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com, issuerRef: {kind: Embedded}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: https, protocol: HTTPS, port: 443, hostname: www.example.com}]}
    expect:
      listeners: {https: Accepted}
      says: ["tls.mode: Terminate"]
