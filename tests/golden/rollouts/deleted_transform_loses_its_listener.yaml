# Deleting the transform that added a listener with routes fails the rollout, and the cause names the policy.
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
      TransformPolicy/extra:
        spec:
          jsonPatch: [{op: add, path: /spec/listeners/-, value: {name: extra, protocol: HTTP, port: 8080}}]
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2]}
      c: {addresses: [192.0.2.3]}
    probes: {192.0.2.1: passes, 192.0.2.2: passes, 192.0.2.3: passes}
  - delete: [TransformPolicy/extra]
    run: true
    expect:
      held: RolloutFailed
      says: ["its listener extra is gone, with 1 route", "TransformPolicy shop/extra was deleted or stopped applying"]
