# Clusters that have yet to report on one change do not let the next through to all of them.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
  - agents:
      a: {addresses: [192.0.2.1], conditions: {Programmed: False Pending}, listeners: {web: {Programmed: absent}}}
      b: {addresses: [192.0.2.2], conditions: {Programmed: False Pending}, listeners: {web: {Programmed: absent}}}
      c: {addresses: [192.0.2.3], conditions: {Programmed: False Pending}, listeners: {web: {Programmed: absent}}}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
    expect:
      behind: [b, c]
