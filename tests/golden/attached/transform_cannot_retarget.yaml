# A transform cannot aim an attached policy at another object.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
      TransformPolicy/change: {spec: {kinds: [RateLimitPolicy], mergePatch: {spec: {targetRef: {name: other}}}}}
    expect:
      held: InvalidResult
      says: [may not change /spec/targetRef, Applied=False Held]
