# A Delivery that is deleted is made again, and its cluster stays in DNS meanwhile.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - delete: [Delivery/a]
    agents: {a: idle}
    expect: {delivered: [a], dns: {www.example.com: a=100}}
