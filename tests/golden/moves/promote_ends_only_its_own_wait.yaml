# The annotation promote ends the wait that it names, and no other or later one.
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
  - patch:
      Gateway/web: {annotations: {pilotage.dev/promote: "true"}}
    expect:
      dns: {www.example.com: a=100}
      says: [waits for b...routes]
  - promote: true
    expect: {dns: {www.example.com: b=100}}
  - wait: "2m"
    expect: {delivered: [b]}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
    agents: {a: idle}
    expect:
      says: [b waits for a]
