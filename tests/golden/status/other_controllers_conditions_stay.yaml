# The hub keeps a condition that another controller has put on a Gateway.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web:
        annotations: {kuadrant.io/placement: name}
        status:
          conditions:
            - type: example.com/Audited
              status: "True"
              reason: Audited
              message: fine
              observedGeneration: 1
              lastTransitionTime: "2030-01-01T00:00:00Z"
    expect:
      says: [example.com/Audited=True]
