# A cluster counts as protected where another AuthPolicy overrides the delivered one.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
    agents: {a: {addresses: [192.0.2.1], objects: {AuthPolicy: {conditions: {Enforced: False Overridden}}}}}
    expect: {dns: {www.example.com: a=100}, held: false}
