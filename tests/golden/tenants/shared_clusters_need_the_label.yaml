# A Namespace gets the shared clusters only with the tenant label, and is told so.
steps:
  - apply:
      Cluster/pilotage-system/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      chosen: []
      says: [needs the label pilotage.dev/tenant]
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
    expect:
      delivered: [a]
      says: ["deliveredSecretsOnly: true"]
