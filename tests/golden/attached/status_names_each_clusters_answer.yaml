# An attached policy's status groups the clusters by what they report.
steps:
  - apply:
      Cluster/a: {}
      Cluster/b: {}
      Cluster/c: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
    agents:
      a: {addresses: [192.0.2.1]}
      b: {addresses: [192.0.2.2], objects: {RateLimitPolicy: {state: Failed, message: the CRD is missing}}}
      c:
        addresses: [192.0.2.3]
        objects: {RateLimitPolicy: {conditions: {Enforced: "False MissingDependency: no Limitador"}}}
    expect:
      says: ["applied in a, c; not in b: the CRD is missing", "not in c: MissingDependency: no Limitador"]
