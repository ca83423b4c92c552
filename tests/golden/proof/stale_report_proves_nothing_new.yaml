# A report on an earlier revision keeps a cluster in DNS, and does not publish a host that an edit has added.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
            - {name: new, protocol: HTTP, port: 80, hostname: new.example.com}
    agents: {a: idle}
    expect:
      dns: {www.example.com: a=100, new.example.com: null}
      states: {a: Pending}
      says: [Available=True]
