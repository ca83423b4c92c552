# A replacement with fewer routes than the leaving cluster gets no traffic, until it has as many.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1], routes: {web: 2}}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    agents: {b: {addresses: [192.0.2.2]}}
    expect:
      delivered: [a, b]
      dns: {www.example.com: a=100}
      says: ["b: its listener web has 1 of the 2 routes"]
  - agents: {b: {addresses: [192.0.2.2], routes: {web: 2}}}
    expect: {dns: {www.example.com: b=100}}
