# A policy's stages go in order, each with its soak and its approval, and the other clusters come last.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Cluster/d: {labels: {ring: canary}}
      ManagedZone/example-com: {spec: {domainName: example.com}}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 80, hostname: www.example.com}
      RolloutPolicy/stages:
        spec: 
          stages:
            - {clusterSelector: {matchLabels: {ring: canary}}, soak: 10m}
            - {count: "25%", approval: true}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
      d: {addresses: [192.0.2.4]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes, 192.0.2.4: passes}
  - patch:
      Gateway/web:
        spec:
          listeners:
            - {name: web, protocol: HTTP, port: 81, hostname: www.example.com}
    run: true
    expect:
      rollout: Soaking
      behind: [a, b, c]
      dns: {www.example.com: a=100 b=100 c=100 d=100}
  - wait: 10m
    run: true
    expect:
      rollout: AwaitingApproval
      behind: [b, c]
      says: ["is in stage 2 of 3"]
  - wait: 24h
    expect:
      rollout: AwaitingApproval
  - promote: true
    run: true
    expect:
      rollout: Complete
      behind: []
