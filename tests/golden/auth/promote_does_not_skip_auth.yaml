# The annotation promote does not end a wait for an AuthPolicy, and such a wait has no name.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
  - agents: {b: {addresses: [192.0.2.2], objects: {AuthPolicy: {conditions: {Enforced: False Pending}}}}}
    promote: true
    expect:
      delivered: [a, b]
      dns: {www.example.com: a=100}
      says: ["b: it does not enforce every AuthPolicy"]
      never: [waiting.name]
