# Past --max-tenant-bytes the newest Gateway is refused, and it is read again once there is room.
flags: {max-tenant-bytes: 2500}
steps:
  - apply:
      Cluster/a: {}
      Gateway/old: {annotations: {kuadrant.io/placement: name}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      delivered: []
      held: InvalidGateway
      of: {shop/old: {delivered: [a]}}
      says: ["error: Gateway/shop/web...--max-tenant-bytes"]
  - delete: [Gateway/old]
    expect: {delivered: [a], held: false}
