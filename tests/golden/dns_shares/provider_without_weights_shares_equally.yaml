# A provider without weights gives equal shares, with a warning, and ExternalDNS with awsWeights keeps them.
steps:
  - apply:
      Cluster/a: {labels: {weight: "90"}}
      Cluster/b: {labels: {weight: "10"}}
      ManagedZone/example-com: {spec: {domainName: example.com, provider: {type: RFC2136, secretRef: {name: key}}}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {cel: {weight: int(cluster.labels.weight)}}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    expect:
      says: ["endpoints.0.share: 0.5$", warning...has no weights]
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com, provider: {type: ExternalDNS}}}
    expect:
      says: ["endpoints.0.share: 0.5$", warning...has no weights]
  - apply:
      ManagedZone/example-com: {spec: {domainName: example.com, provider: {type: ExternalDNS, awsWeights: true}}}
    expect:
      says: ["endpoints.0.share: 0.9$"]
      never: [has no weights]
