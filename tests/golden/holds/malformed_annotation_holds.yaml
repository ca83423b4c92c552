# A placement annotation that is blank or no selector keeps the last clusters.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: " "}}
    expect:
      chosen: [a]
      held: InvalidAnnotation
      says: [is blank]
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: region in eu}}
    expect:
      chosen: [a]
      held: InvalidAnnotation
      says: [expected values in parentheses]
  - apply:
      Gateway/web: {annotations: {kuadrant.io/placement: a=b c}}
    expect:
      chosen: [a]
      held: InvalidAnnotation
      says: [a comma]
