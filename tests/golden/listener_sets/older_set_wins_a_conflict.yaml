# Of two sets with one hostname the older wins, and the loser is not told whose that is.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/a-team/new:
        created: "2026-01-01T00:00:00Z"
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
      ListenerSet/z-team/old:
        created: "2025-01-01T00:00:00Z"
        spec: {listeners: [{name: web, protocol: HTTP, port: 80, hostname: www.example.com}]}
    expect:
      listeners: {web.old.z-team: Accepted, web.new.a-team: HostnameConflict}
      says: ["ListenerSet/a-team/new: spec.listeners[0].port: a listener from another namespace"]
      never: [problems...z-team, statuses.ListenerSet/a-team...z-team]
