# A replacement with one failed listener of a host is not proven, whether or not it calls the Gateway programmed.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name=a}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
            - {name: alt, protocol: HTTP, port: 8080, hostname: www.example.com}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
    agents: {b: {addresses: [192.0.2.2], listeners: {alt: {Programmed: "False Invalid: the port is taken"}}}}
    expect:
      delivered: [a, b]
      dns: {www.example.com: a=100}
      says: ["b: its listener alt is not programmed: the port is taken"]
  - agents:
      b:
        addresses: [192.0.2.2]
        conditions: {Programmed: False Pending}
        listeners: {alt: {Programmed: "False Invalid: the port is taken"}}
    expect:
      delivered: [a, b]
      dns: {www.example.com: a=100}
      says: ["b: its listener alt is not programmed"]
