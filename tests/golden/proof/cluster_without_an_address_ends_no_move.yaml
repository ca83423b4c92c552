# A replacement needs an address that clients can use.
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
    agents: {b: {addresses: []}}
    expect:
      delivered: [a, b]
      dns: {www.example.com: a=100}
      says: ["a waits for b: it has no address$"]
  - agents: {b: {addresses: [192.0.2.2], conditions: {Programmed: False AddressNotAssigned}}}
    expect:
      states: {a: Draining, b: Pending}
      says: ["a waits for b: it has no address$"]
  - agents: {b: {addresses: [web-istio.shop.svc.cluster.local]}}
    expect:
      delivered: [a, b]
      dns: {www.example.com: a=100}
      says: [waits for b...resolves only inside the cluster]
