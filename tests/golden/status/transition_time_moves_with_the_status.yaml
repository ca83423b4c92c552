# An edit moves every condition's generation, and the transition time of only those that change.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - patch:
      Gateway/web: {spec: {listeners: [{name: http, protocol: HTTP, port: 81}]}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says:
        - "the hub places this gateway [generation 2]$"
        - "served by 1 of 1 cluster [generation 2] [since 00:00:01Z]$"
