# A cluster stays out of DNS until it enforces the AuthPolicy.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2], objects: {AuthPolicy: {conditions: {Enforced: False Pending}}}}
    expect:
      dns: {www.example.com: a=100}
      held: false
      says: ["withheld: Unenforced"]
  - agents: {b: {addresses: [192.0.2.2]}}
    expect: {dns: {www.example.com: a=100 b=100}}
