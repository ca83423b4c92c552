# A NoExecute taint also repels a gateway that the cluster has, even one that tolerates NoSchedule.
steps:
  - apply:
      Cluster/a: {annotations: {pilotage.dev/taints: "gpu:NoExecute"}}
      Gateway/web: {labels: {a.kuadrant.io/placement.decision: "true"}}
      PlacementPolicy/rule: {spec: {minClusters: 0, tolerations: [{key: gpu, effect: NoSchedule}]}}
    expect: {chosen: [], held: false, rejected: {a: "Taint: the taint"}}
