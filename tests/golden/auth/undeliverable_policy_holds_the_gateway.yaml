# A gateway whose own AuthPolicy cannot be delivered gets no Delivery.
steps:
  - apply:
      Cluster/a: {}
      GatewayClass/pilotage: {spec: {parametersRef: {group: "", kind: ConfigMap, namespace: admin, name: class}}}
      ConfigMap/admin/class: {data: {ingressClass: nginx}}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      AuthPolicy/auth: {spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: web}}}
    expect: {delivered: [], held: AuthNotEnforced}
