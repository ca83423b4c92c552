# An invalid RolloutPolicy leads to the default rollout, even where the shared one is AllAtOnce.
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
      RolloutPolicy/stages:
        spec: {stages: [{count: "0%"}]}
      RolloutPolicy/pilotage-system/stages:
        spec: {strategy: AllAtOnce}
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
  - wait: 60s
    expect:
      behind: [b, c]
      held: false
      says: ["spec.stages[0].count: must be a number from 1 up"]
