# Past --max-tenant-cluster-bytes a gateway gets only the tenant's own clusters, until another frees room.
flags: {max-tenant-cluster-bytes: 6500}
steps:
  - apply:
      Namespace/shop: {labels: {pilotage.dev/tenant: "true"}}
      Cluster/pilotage-system/common: {}
      Cluster/own: {}
      Gateway/old: {annotations: {kuadrant.io/placement: name}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      delivered: [own]
      held: LimitExceeded
      says: ["--max-tenant-cluster-bytes"]
  - delete: [Gateway/old]
    expect: {delivered: [common, own], held: false}
