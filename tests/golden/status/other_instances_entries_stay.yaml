# A policy keeps another controller's entries, and the hub adds none for a gateway that the other has reported on.
steps:
  - apply:
      Cluster/a: {}
      Gateway/web: {annotations: {kuadrant.io/placement: name}}
      GatewayClass/other: {spec: {controllerName: example.com/other}}
      Gateway/theirs: {spec: {gatewayClassName: other}}
      PlacementPolicy/rule:
        status:
          ancestors:
            - ancestorRef: {group: gateway.networking.k8s.io, kind: Gateway, namespace: shop, name: theirs}
              controllerName: example.com/other
              conditions:
                - type: Enforced
                  status: "True"
                  reason: Enforced
                  message: theirs
                  observedGeneration: 1
                  lastTransitionTime: "2030-01-01T00:00:00Z"
    expect:
      says: ["ancestors.0.controllerName: example.com/other", "ancestors.1.ancestorRef.name: web"]
      never: [TargetNotManaged]
