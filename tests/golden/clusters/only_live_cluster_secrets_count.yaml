# A tenant's fleet has no cluster of another tenant, none that is being deleted, and none labelled false.
steps:
  - apply:
      Cluster/own: {}
      Cluster/bank/foreign: {}
      Cluster/dying: {metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}}
      Cluster/unmarked: {labels: {pilotage.dev/cluster: "false"}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect: {chosen: [own]}
