# Past --max-tenant-delivery-bytes a new cluster gets no Delivery, and the one that serves keeps its own.
flags: {max-tenant-delivery-bytes: 6500}
steps:
  - apply:
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      Cluster/a: {}
    expect:
      chosen: [a, b]
      delivered: [b]
      held: LimitExceeded
      says: ["--max-tenant-delivery-bytes"]
