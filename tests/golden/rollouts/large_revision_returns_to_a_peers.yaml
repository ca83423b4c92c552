# A cluster whose Delivery has no room for two revisions returns to what its peers have.
flags: {max-delivery-bytes: 1100}
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      TransformPolicy/big: {spec: {cel: {mergePatch: "{'metadata': {'annotations': {'a': lists.range(300).map(n, 'x').join()}}}"}}}
    agents:
      a: {addresses: [192.0.2.1], when: {'"port":81': {conditions: {Applied: "False Failed: no such port"}}}}
      b: {addresses: [192.0.2.2], when: {'"port":81': {conditions: {Applied: "False Failed: no such port"}}}}
      c: {addresses: [192.0.2.3], when: {'"port":81': {conditions: {Applied: "False Failed: no such port"}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
  - wait: 60s
    expect:
      behind: [b, c]
      never: [previous.revision]
  - run: true
    expect:
      held: RolloutFailed
      never: ["port: 81$"]
      dns: {www.example.com: a=100 b=100 c=100}
