# The only cluster gets a revision at once and in DNS, and its last good one back when that fails.
steps:
  - apply:
      Cluster/a: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1], when: {wwww: {routes: {web: 0}}}}
    probes: {192.0.2.1: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: wwww.example.com}
    expect:
      rollout: Trying
      hosts: {a: [wwww.example.com]}
      dns: {www.example.com: ""}
  - wait: 1s
    expect:
      held: RolloutFailed
      hosts: {a: [www.example.com]}
      dns: {www.example.com: a=100}
