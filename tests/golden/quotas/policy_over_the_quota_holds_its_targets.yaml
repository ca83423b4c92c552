# A policy that is over the tenant's quota holds the gateways that it targets.
flags: {max-tenant-bytes: 2500}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/rule: {spec: {count: 0}}
    expect:
      delivered: [a]
      held: InvalidPolicy
      says: [PlacementPolicy/shop/rule...--max-tenant-bytes]
