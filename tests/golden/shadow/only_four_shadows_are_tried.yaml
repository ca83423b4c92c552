# A gateway tries at most four policies in shadow mode, the admin's first.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/a: {spec: {mode: Shadow}}
      PlacementPolicy/b: {spec: {mode: Shadow}}
      PlacementPolicy/c: {spec: {mode: Shadow}}
      PlacementPolicy/d: {spec: {mode: Shadow}}
      PlacementPolicy/pilotage-system/z: {spec: {mode: Shadow}}
    expect:
      says: ["policies.PlacementPolicy/shop/d: shadow: it is not tried"]
