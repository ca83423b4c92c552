# Putting the old spec back ends the hold of a failed rollout, and no cluster leaves DNS for it.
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
    run: true
    expect:
      held: RolloutFailed
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    expect:
      rollout: null
      held: false
      dns: {www.example.com: a=100 b=100 c=100}
      states: {a: Programmed, b: Programmed, c: Programmed}
