# While a plugin loads again after a restart, the statuses stay as they were.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {placement: [{cluster: a}, {cluster: b, reject: too far}]}}}
    agents: {a: {addresses: [192.0.2.1]}}
  - plugins: {p: null}
    restart: true
    expect:
      chosen: [a]
      rejected: {b: "Plugin: too far"}
      says: [Enforced=True, waiting for its plugin]
