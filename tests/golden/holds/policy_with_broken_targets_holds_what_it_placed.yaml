# A policy whose targets cannot be read holds the gateway that it placed, and no other.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      Gateway/other: {annotations: {kuadrant.io/placement: name}}
      PlacementPolicy/rule: {spec: {targetRefs: [{name: web}], clusterSelector: {matchLabels: {name: a}}}}
  - apply:
      PlacementPolicy/rule: {spec: {targetSelector: {matchLabels: {not a key: a}}}}
    expect: {delivered: [a], held: InvalidPolicy, of: {shop/other: {held: false}}}
