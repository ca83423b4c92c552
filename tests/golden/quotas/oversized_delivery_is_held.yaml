# A Delivery larger than --max-delivery-bytes is not sent.
flags: {max-delivery-bytes: 100}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
    expect:
      delivered: []
      held: LimitExceeded
      says: ["--max-delivery-bytes"]
