# Without its GatewayPlacement and its decision labels, a held gateway stays where its Deliveries are.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
  - delete: [GatewayPlacement/web]
    patch:
      Gateway/web: {labels: {b.kuadrant.io/placement.decision: null}, annotations: {kuadrant.io/placement: "="}}
    restart: true
    expect: {chosen: [b], delivered: [b], held: InvalidAnnotation}
