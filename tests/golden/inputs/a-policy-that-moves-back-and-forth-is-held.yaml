# A gateway does not return to a cluster that it has left three times within an hour, even after a restart of the hub.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {}
      PlacementPolicy/restless:
        spec: {tick: 1m, cel: {filter: "cluster.name == ['a', 'b'][now.getMinutes() % 2]"}}
    expect: {chosen: [a]}
  - {wait: 1m, expect: {chosen: [b]}}
  - {wait: 1m, expect: {chosen: [a]}}
  - {wait: 1m, expect: {chosen: [b]}}
  - {wait: 1m, expect: {chosen: [a]}}
  - {wait: 1m, expect: {chosen: [b]}}
  - wait: 1m
    restart: true
    expect: {chosen: [b], held: Flapping, says: [it moves the gateway back and forth]}
  - {wait: 56m, expect: {chosen: [a], held: false}}
