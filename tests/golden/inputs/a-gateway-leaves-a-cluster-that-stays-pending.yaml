# `cluster.state` and `cluster.since` say how the gateway does in a cluster, and for how long.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/impatient:
        spec:
          count: 1
          tick: 1m
          cel:
            score: >-
              cluster.state == "Pending" && now - cluster.since >= duration("2m") ? -1
                : cluster.placed ? 2 : cluster.name == "a" ? 1 : 0
    agents: {b: {addresses: [192.0.2.2]}}
    expect: {states: {a: Pending}}
  - {wait: 1m, expect: {states: {a: Pending}}}
  - {wait: 1m, expect: {states: {b: Programmed}}}
  - {wait: 5m, expect: {states: {b: Programmed}}}
