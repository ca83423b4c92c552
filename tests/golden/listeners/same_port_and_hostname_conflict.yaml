# Two listeners with one port and one hostname are both refused, and the others are delivered.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        spec:
          listeners:
            - {name: http, protocol: HTTP, port: 80}
            - {name: one, protocol: HTTP, port: 81}
            - {name: two, protocol: HTTP, port: 81}
    expect:
      listeners: {http: Accepted, one: HostnameConflict, two: HostnameConflict}
      hosts: {a: [http]}
      held: false
      says: [Conflicted=True HostnameConflict]
