# By default a revision goes to one cluster, then to a quarter of them, and then to the rest.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Cluster/d: {}
      Cluster/e: {}
      Cluster/f: {}
      Cluster/g: {}
      Cluster/h: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
      d: {addresses: [192.0.2.4]}
      e: {addresses: [192.0.2.5]}
      f: {addresses: [192.0.2.6]}
      g: {addresses: [192.0.2.7]}
      h: {addresses: [192.0.2.8]}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
    expect:
      behind: [b, c, d, e, f, g, h]
      says: ["is in stage 1 of 3"]
  - wait: 3s
    expect:
      behind: [c, d, e, f, g, h]
  - wait: 3s
    expect:
      behind: []
      says: ["is in stage 3 of 3"]
