# A drained cluster stays in DNS while no other healthy cluster serves the host.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes}
  - patch: {Cluster/a: {annotations: {pilotage.dev/taints: "pilotage.dev/no-traffic:NoSchedule"}}}
    expect:
      dns: {www.example.com: b=100}
  - probes: {192.0.2.2: fails}
    expect:
      dns: {www.example.com: a=100}
      says: ["dns: Irreplaceable"]
