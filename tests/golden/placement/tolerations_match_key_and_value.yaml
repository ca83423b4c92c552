# A toleration admits a cluster only if it matches every one of its taints.
steps:
  - apply:
      Cluster/a: {annotations: {pilotage.dev/taints: "gpu=a:NoExecute"}}
      Cluster/b: {annotations: {pilotage.dev/taints: "gpu:NoSchedule, old:NoExecute"}}
      Gateway/web: {}
      PlacementPolicy/rule: {spec: {minClusters: 0, tolerations: [{key: gpu, value: b}]}}
    expect: {chosen: [], rejected: {a: "Taint: the taint gpu=a:NoExecute"}}
  - patch:
      PlacementPolicy/rule: {spec: {tolerations: [{key: gpu, value: a}]}}
    expect: {chosen: [a]}
  - patch:
      PlacementPolicy/rule: {spec: {tolerations: [{key: gpu, operator: Exists}]}}
    expect: {chosen: [a], rejected: {b: "Taint: the taint old:NoExecute"}}
  - patch:
      PlacementPolicy/rule: {spec: {tolerations: [{operator: Exists}]}}
    expect: {chosen: [a, b]}
