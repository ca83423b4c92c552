# A policy that targets a Gateway is delivered with it, without a GitOps tool's label or a status.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
    patch:
      AuthPolicy/auth: {labels: {app.kubernetes.io/instance: argo}}
    expect:
      objects: {a: [Gateway/shop/web, AuthPolicy/shop/auth]}
      never: [objects...argo, objects...status]
      says: [Applied=False Pending]
  - agents: {a: {addresses: [192.0.2.1]}}
    expect:
      says: ["Enforced=True Enforced: enforced in a"]
