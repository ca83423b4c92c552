# A NoSchedule taint repels a new gateway, and not one that the cluster has.
steps:
  - apply:
      Cluster/new: {annotations: {pilotage.dev/taints: "gpu:NoSchedule"}}
      Cluster/old: {annotations: {pilotage.dev/taints: "gpu:NoSchedule"}}
      Gateway/web: {labels: {old.kuadrant.io/placement.decision: "true"}, annotations: {kuadrant.io/placement: name}}
    expect: {chosen: [old], rejected: {new: "Taint: the taint gpu:NoSchedule"}}
