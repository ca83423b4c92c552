# A PlacementPolicy in shadow mode changes nothing, and says which clusters it would add and remove.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {clusterSelector: {matchLabels: {name: a}}}}
  - apply:
      PlacementPolicy/trial:
        spec: {mode: Shadow, targetRefs: [{name: web}], clusterSelector: {matchLabels: {name: b}}}
    expect:
      delivered: [a]
      says: ["Enforced=False Shadow: if it were enforced...b...a"]
  - patch:
      PlacementPolicy/trial: {spec: {clusterSelector: {matchLabels: {name: a}}}}
    expect:
      says: [would change nothing]
