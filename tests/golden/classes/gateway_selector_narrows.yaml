# With --gateway-selector, a Gateway is held when it loses the label, and released when the label has another value.
flags: {gateway-selector: track=stable}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {labels: {track: stable}, annotations: {kuadrant.io/placement: name}}
    expect: {delivered: [a], held: false}
  - patch:
      Gateway/web: {labels: {track: null}}
    expect: {delivered: [a], held: MissingLabel}
  - patch:
      Gateway/web: {labels: {track: next}}
    expect:
      delivered: []
      says: ["Accepted=Unknown Pending: no controller serves the Gateway"]
