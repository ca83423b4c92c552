# A data plane that says nothing of its listeners is believed on the Gateway's condition.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1], listeners: {web: {Programmed: absent}}}}
    expect: {dns: {www.example.com: a=100}, states: {a: Programmed}}
