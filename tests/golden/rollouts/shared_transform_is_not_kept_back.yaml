# A tenant's approval and undo do not keep a shared transform from the clusters.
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
        spec: {stages: [{count: 1, approval: true}]}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - apply:
      TransformPolicy/pilotage-system/label: {spec: {mergePatch: {metadata: {labels: {by: admin}}}}}
    run: true
    expect:
      rollout: Complete
      behind: []
  - undo: true
    run: true
    expect:
      held: false
      says: ["deliveries.a.objects.0.metadata.labels.by: admin", "is ignored, because the rollout brings a shared"]
