# A Gateway that an API server would refuse keeps its Deliveries and its DNSRecords.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {spec: {listeners: [{name: web, protocol: HTTP, port: 0}]}}
    expect:
      held: InvalidGateway
      hosts: {a: [www.example.com]}
      dns: {www.example.com: a=100}
      says: [Accepted=False Invalid]
