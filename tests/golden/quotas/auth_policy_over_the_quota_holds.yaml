# An AuthPolicy that is over the tenant's quota holds its gateway.
flags: {max-tenant-bytes: 2500}
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
  - apply:
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
    expect:
      objects: {a: [Gateway/shop/web]}
      held: AuthNotEnforced
      says: [Accepted=False LimitExceeded]
