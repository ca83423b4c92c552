# `cluster.gateways` has neither a later gateway nor another tenant's, and a move of an earlier one is followed.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/old: {created: 2029-01-01T00:00:00Z, annotations: {kuadrant.io/placement: name=a}}
      Gateway/web: {created: 2029-02-01T00:00:00Z}
      Gateway/young: {created: 2029-03-01T00:00:00Z, annotations: {kuadrant.io/placement: name}}
      Cluster/other/b: {}
      Gateway/other/old: {created: 2029-01-01T00:00:00Z, annotations: {kuadrant.io/placement: name=b}}
      PlacementPolicy/alone: {spec: {targetRefs: [{name: web}], cel: {filter: "cluster.gateways == []"}}}
    expect: {chosen: [b]}
  - patch:
      Gateway/old: {annotations: {kuadrant.io/placement: name=b}}
    expect: {chosen: [a]}
