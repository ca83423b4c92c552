# A Gateway that an agent has put into the hub's own cluster is not placed again.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      Gateway/copy:
        labels: {pilotage.dev/mailbox: pilotage-ce8ae295cd62d40fc2e54170-1}
        annotations: {kuadrant.io/placement: name}
    expect:
      says: ["shop/copy.skipped...of the cluster's data plane"]
