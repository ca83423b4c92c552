# The admin's namespace has none of a tenant's quotas.
flags: {max-tenant-bytes: 1, max-tenant-delivery-bytes: 1, max-tenant-cluster-bytes: 1}
steps:
  - apply:
      Cluster/pilotage-system/a: {}
      Gateway/pilotage-system/web: {annotations: {kuadrant.io/placement: name}}
    expect: {of: {pilotage-system/web: {delivered: [a], held: false}}}
