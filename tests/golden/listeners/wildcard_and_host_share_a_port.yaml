# A hostname and the wildcard that covers it can share a port.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: one, protocol: HTTP, port: 80, hostname: www.example.com}
            - {name: two, protocol: HTTP, port: 80, hostname: "*.example.com"}
    expect: {listeners: {one: Accepted, two: Accepted}, hosts: {a: [www.example.com, "*.example.com"]}}
