# A set takes a host from another gateway only if its own Gateway lets it in.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, created: "2020-01-01T00:00:00Z"}
      Gateway/z:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      ListenerSet/stranger/grab: {spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}}
    expect: {never: [gets no DNS record]}
  - patch:
      Gateway/web: {spec: {allowedListeners: {namespaces: {from: All}}}}
    expect:
      says: ["Gateway/shop/z: spec.listeners[0].hostname: gets no DNS record"]
