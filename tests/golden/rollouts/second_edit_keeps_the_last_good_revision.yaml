# A second wrong edit goes to the same cluster, which still returns to the revision that was proven.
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
      a: {addresses: [192.0.2.1], when: {'"port":81': {conditions: {Programmed: False Pending}}, '"port":82': {routes: {web: 0}}}}
      b: {addresses: [192.0.2.2], when: {'"port":81': {conditions: {Programmed: False Pending}}, '"port":82': {routes: {web: 0}}}}
      c: {addresses: [192.0.2.3], when: {'"port":81': {conditions: {Programmed: False Pending}}, '"port":82': {routes: {web: 0}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
  - wait: 60s
    expect:
      rollout: Trying
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 82, hostname: www.example.com}
    expect:
      rollout: Trying
      behind: [b, c]
      dns: {www.example.com: b=100 c=100}
  - run: true
    expect:
      held: RolloutFailed
      dns: {www.example.com: a=100 b=100 c=100}
      never: ["port: 81$", "port: 82$"]
