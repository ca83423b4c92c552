# A replacement whose data plane has nothing to run on is not published, and the old cluster stays.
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
    agents: {b: {addresses: [192.0.2.2], conditions: {Programmed: "False NoResources: Envoy replicas unavailable"}}}
    expect:
      states: {a: Draining, b: Pending}
      dns: {www.example.com: a=100}
      says: ["b: its data plane has nothing to run on: Envoy replicas unavailable", Available=True]
