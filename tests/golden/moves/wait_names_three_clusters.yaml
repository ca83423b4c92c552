# A wait's message names three of the clusters that it waits for, and counts the rest.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Cluster/d: {}
      Cluster/e: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name=a}}
    agents: {a: {addresses: [192.0.2.1]}}
  - patch:
      Gateway/web: {annotations: {kuadrant.io/placement: "name!=a"}}
    expect:
      says: ["a waits for b:...; c:...; d:...; and 1 more"]
