# A kind that --attached-kind names follows its Gateway, and gets a status with ancestors.
flags: {attached-kind: RetryPolicy.v2.example.com/retrypolicies}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      RetryPolicy/retry: {spec: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: web}]}}
    agents: {a: {addresses: [192.0.2.1]}}
    expect:
      objects: {a: [Gateway/shop/web, RetryPolicy/shop/retry]}
      says: [RetryPolicy/shop/retry.ancestors.0.conditions...Enforced=True]
