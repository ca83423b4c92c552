# A DNSRecord that is deleted is made again.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - delete: [DNSRecord/www.example.com]
    expect: {dns: {www.example.com: a=100}}
