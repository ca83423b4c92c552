# A stage that matches no cluster gets a warning, and the default rollout takes its place.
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
        spec: {stages: [{clusterSelector: {matchLabels: {ring: none}}, approval: true}]}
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
      says: ["warning: RolloutPolicy/shop/stages: spec.stages[0].clusterSelector: matches no cluster"]
  - run: true
    expect:
      rollout: Complete
