# Promoting a failed rollout tries it again, and promoting it by its name gives it to every cluster.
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
      a: {addresses: [192.0.2.1], when: {wwww: {routes: {web: 0}}}}
      b: {addresses: [192.0.2.2], when: {wwww: {routes: {web: 0}}}}
      c: {addresses: [192.0.2.3], when: {wwww: {routes: {web: 0}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: wwww.example.com}
    run: true
  - promote: true
    expect:
      rollout: LeavingDns
      held: false
  - run: true
    expect:
      rollout: Failed
  - force: true
    expect:
      rollout: Complete
      held: false
      behind: []
