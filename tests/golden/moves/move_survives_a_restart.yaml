# A hub that restarts in the middle of a move finishes the same move.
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
  - restart: true
    expect: {states: {a: Draining, b: Pending}, dns: {www.example.com: a=100}}
  - agents: {b: {addresses: [192.0.2.2]}}
    expect: {dns: {www.example.com: b=100}}
