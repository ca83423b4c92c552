# An undo returns every cluster to the earlier revision and publishes its host again, until the next edit.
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
            - {name: web, protocol: HTTP, port: 80, hostname: new.example.com}
    run: true
    expect:
      rollout: Complete
      dns: {www.example.com: null}
  - undo: true
    run: true
    expect:
      held: RolloutUndone
      rollout: Complete
      dns: {www.example.com: a=100 b=100 c=100}
      behind: [a, b, c]
  - restart: true
    expect:
      held: RolloutUndone
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
    run: true
    expect:
      held: false
      behind: []
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: new.example.com}
    run: true
    expect:
      held: false
      hosts: {c: [new.example.com]}
