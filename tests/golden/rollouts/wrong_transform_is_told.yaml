# A transform whose rollout has failed says so in its own status.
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
      a: {addresses: [192.0.2.1], when: {admin: {routes: {web: 0}}}}
      b: {addresses: [192.0.2.2], when: {admin: {routes: {web: 0}}}}
      c: {addresses: [192.0.2.3], when: {admin: {routes: {web: 0}}}}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - apply:
      TransformPolicy/pilotage-system/label: {spec: {mergePatch: {metadata: {labels: {by: admin}}}}}
    run: true
    expect:
      held: RolloutFailed
      says: ["TransformPolicy/pilotage-system/label...Enforced=False Held"]
