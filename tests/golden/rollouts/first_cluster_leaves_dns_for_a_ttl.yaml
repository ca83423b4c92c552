# The first cluster gets a changed listener only once no resolver leads to it, and returns to DNS when it has settled.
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
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
    expect:
      rollout: LeavingDns
      behind: [a, b, c]
      dns: {www.example.com: b=100 c=100}
      never: ["port: 81$"]
  - wait: 57s
    expect:
      rollout: LeavingDns
  - wait: 3s
    expect:
      rollout: Trying
      behind: [b, c]
      dns: {www.example.com: b=100 c=100}
  - wait: 3s
    expect:
      rollout: Trying
      behind: []
      dns: {www.example.com: a=100 b=100 c=100}
  - run: true
    expect:
      rollout: Complete
      held: false
      says: ["RolledOut=True"]
