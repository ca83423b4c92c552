# When the destination is deregistered, the gateway stays where it was.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: name=b}}
  - patch:
      Cluster/b: {annotations: {pilotage.dev/removed: "true"}}
    expect: {chosen: [a], delivered: [a]}
