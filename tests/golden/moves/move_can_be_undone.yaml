# Choosing the draining cluster again ends the move, without a break in DNS.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
    expect: {delivered: [a], dns: {www.example.com: a=100}, never: [waiting]}
