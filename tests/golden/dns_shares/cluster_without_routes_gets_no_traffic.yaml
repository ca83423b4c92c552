# A cluster with no attached route is withheld while another has one.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2], routes: {web: 0}}}
    expect:
      dns: {www.example.com: a=100}
      says: ["withheld: NoRoute"]
  - agents: {a: {addresses: [192.0.2.1], routes: {web: 0}}}
    expect: {dns: {www.example.com: a=100 b=100}}
