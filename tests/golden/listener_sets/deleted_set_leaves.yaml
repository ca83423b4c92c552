# A deleted set's listeners leave the clusters and DNS.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/blog/www: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {dns: {www.example.com: a=100}}
  - delete: [ListenerSet/blog/www]
    expect:
      objects: {a: [Gateway/shop/web]}
      dns: {www.example.com: null}
      says: ["www.example.com: Edited"]
