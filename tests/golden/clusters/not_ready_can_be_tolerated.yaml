# A policy that tolerates pilotage.dev/not-ready places a gateway on a silent cluster.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {tolerations: [{key: pilotage.dev/not-ready, operator: Exists}]}}
    agents: {a: silent}
    expect: {chosen: [a]}
