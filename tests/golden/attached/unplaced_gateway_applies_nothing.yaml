# A policy whose gateway is placed nowhere says so.
steps:
  - apply:
      Gateway/web: {}
      RateLimitPolicy/limit:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
    expect:
      says: [Applied=False NoClusters]
