# When the first cluster falls silent, it loses the revision before another tries it.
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
      a: {addresses: [192.0.2.1], when: {'"port":81': {conditions: {Programmed: False Pending}}}}
      b: {addresses: [192.0.2.2], when: {'"port":81': {conditions: {Programmed: False Pending}}}}
      c: {addresses: [192.0.2.3], when: {'"port":81': {conditions: {Programmed: False Pending}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
  - wait: 60s
    expect:
      behind: [b, c]
  - agents: {a: silent}
    expect:
      rollout: LeavingDns
      behind: [a, b, c]
      never: ["port: 81$"]
