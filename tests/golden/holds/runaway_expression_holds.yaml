# An expression that spends its whole budget holds the placement.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      PlacementPolicy/rule:
        spec:
          cel:
            filter: "params.l.all(a, params.l.all(b, params.l.all(c, params.l.all(d, params.l.all(e, params.l.all(f, params.l.all(g, params.l.all(h, h >= 0))))))))"
          params: {l: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}
    expect:
      chosen: [a]
      says: [Held=True...budget]
