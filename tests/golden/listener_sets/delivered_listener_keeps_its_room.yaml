# Under --max-set-listeners, a delivered listener keeps its place when an older set grows.
flags: {max-set-listeners: 2}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}, spec: {allowedListeners: {namespaces: {from: All}}}}
      ListenerSet/a/old: {spec: {listeners: [{name: one, protocol: HTTP, port: 80, hostname: one.example.com}]}}
      ListenerSet/b/new: {spec: {listeners: [{name: two, protocol: HTTP, port: 80, hostname: two.example.com}]}}
  - apply:
      ListenerSet/a/old:
        spec:
          listeners:
            - {name: one, protocol: HTTP, port: 80, hostname: one.example.com}
            - {name: three, protocol: HTTP, port: 80, hostname: three.example.com}
    expect: {listeners: {three.old.a: TooManyListeners}, hosts: {a: [http, one.example.com, two.example.com]}}
