# Of two gateways with one host the older gets the record, and the other is told.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      Gateway/zoo:
        annotations: {kuadrant.io/placement: name}
        created: "2020-01-01T00:00:00Z"
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says:
        - "spec.gateway: shop/zoo$"
        - "Gateway/shop/web: spec.listeners[0].hostname: gets no DNS record: the Gateway zoo has www.example.com"
        - DNSReady=False HostClaimed
