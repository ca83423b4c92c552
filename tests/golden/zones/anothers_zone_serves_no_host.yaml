# Another tenant's zone gives a host no record.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/bank/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
    expect: {dns: {www.example.com: null}, never: [DNSReady]}
