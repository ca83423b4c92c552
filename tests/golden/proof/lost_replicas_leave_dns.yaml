# A cluster that loses its replicas leaves DNS, and Available says what is left.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      PlacementPolicy/rule: {spec: {count: 2}}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    expect:
      says: [Available=True]
  - agents:
      b: {addresses: [192.0.2.2], conditions: {Programmed: False Pending}, listeners: {web: {Programmed: absent}}}
    expect:
      dns: {www.example.com: a=100 b=100}
      says: [Available=True]
  - agents: {b: {addresses: [192.0.2.2], conditions: {Programmed: False NoResources}}}
    expect:
      dns: {www.example.com: a=100}
      states: {a: Programmed, b: Pending}
      says: [Available=False BelowCount]
  - agents: {a: {addresses: [192.0.2.1], conditions: {Programmed: False NoResources}}}
    expect:
      says: [Available=False ServedNowhere]
  - apply:
      PlacementPolicy/rule: {spec: {count: 0}}
    expect:
      says: [Available=False ScaledToZero]
