# With --hub-namespace, the clusters of that namespace are the shared ones.
flags: {hub-namespace: bank}
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/ignored: {}
      Cluster/bank/common: {}
      Cluster/own: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect: {chosen: [common, own]}
