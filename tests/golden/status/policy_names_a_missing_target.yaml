# A policy says which of its targetRefs do not exist.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/rule: {spec: {targetRefs: [{name: web}, {name: gone}]}}
    expect:
      says:
        - "ancestors.0.ancestorRef.name: gone"
        - "ancestors.0.conditions.0: Accepted=False TargetNotFound"
        - "ancestors.1.conditions.1: Enforced=True"
