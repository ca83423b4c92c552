# The history has the failovers, and keeps the last 20 entries.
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
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
  - probes: {192.0.2.1: fails}
  - probes: {192.0.2.1: passes}
    expect:
      says: ["history.19: 00:00:22 DNS: a entered DNS", "a left DNS for www.example.com: it is unhealthy: no answer"]
      never: [history.20, "Placement: added"]
