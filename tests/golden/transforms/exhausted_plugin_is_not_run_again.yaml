# After three clusters have used up a plugin's fuel, the rest are held without a call.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Cluster/d: {}
      Cluster/e: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      TransformPolicy/change: {spec: {plugin: {name: p}}}
      Plugin/p: {spec: {source: {configMap: {name: p}}}}
    plugins: {p: {answers: {transform: {}}, outOfFuel: true, logs: [called]}}
    expect:
      delivered: []
      held: BudgetExceeded
      says: [logs.2]
      never: [logs.3]
