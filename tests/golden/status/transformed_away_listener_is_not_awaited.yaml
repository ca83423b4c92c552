# A listener counts only the clusters that get it.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec: {listeners: [{name: http, protocol: HTTP, port: 80}, {name: extra, protocol: HTTP, port: 81}]}
      TransformPolicy/change:
        spec: {clusterSelector: {matchLabels: {name: b}}, jsonPatch: [{op: remove, path: "/spec/listeners/1"}]}
    agents: {a: {addresses: [192.0.2.1]}, b: {addresses: [192.0.2.2]}}
    expect:
      says: ["listeners.1.conditions...Programmed=True Programmed: served by 1 of 1 cluster"]
