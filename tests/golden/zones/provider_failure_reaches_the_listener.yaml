# A listener's DNSReady says when the provider has yet to confirm its record, or fails.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
    provider: pending
    expect:
      says: [DNSReady=False Pending]
  - provider: fails
    expect:
      says: [DNSReady=False ProviderError]
  - provider: works
    expect:
      says: [DNSReady=True]
