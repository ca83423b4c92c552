# When attached policies outgrow their room, the one that a cluster has stays and the new one is refused.
flags: {max-delivery-bytes: 3200}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RateLimitPolicy/second:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
  - apply:
      RateLimitPolicy/first:
        spec:
          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}
          limits: {all: {rates: [{limit: 10, window: "1m"}]}}
    patch:
      RateLimitPolicy/first: {labels: {size: larger}}
    expect:
      objects: {a: [Gateway/shop/web, RateLimitPolicy/shop/second]}
      says: [RateLimitPolicy/shop/first...Accepted=False LimitExceeded]
