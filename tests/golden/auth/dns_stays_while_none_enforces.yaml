# When an AuthPolicy is added and no cluster enforces it, DNS stays as it is and the Gateway is held.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
  - apply:
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
    agents: {a: idle, b: idle}
    expect: {dns: {www.example.com: a=100 b=100}, held: AuthNotEnforced}
  - agents: {a: {addresses: [192.0.2.1]}}
    expect: {dns: {www.example.com: a=100}, held: false}
