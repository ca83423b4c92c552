# The state after step 1.
gateways:
  shop/web:
    plan:
      holds: [InvalidPolicy]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/shop/hours: "held: InvalidPolicy"}
      problems:
        - "error: PlacementPolicy/shop/hours: spec.cel.filter: unknown variable \"now\"; set spec.tick, as in tick: 1h, to have the policy run again as time passes\n  now.getHours() < 12\n  ^"
    placement:
      spec: {gatewayClassName: pilotage, sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidPolicy: PlacementPolicy/shop/hours: spec.cel.filter: unknown variable \"now\"; set spec.tick, as in tick: 1h, to have the policy run again as time passes\n  now.getHours() < 12\n  ^"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        programmed: "0/0"
        rejected: [{name: a, message: "the placement is held, and there is no earlier decision", reason: Held}]
        rejectedCounts: {Held: 1}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/shop/hours: spec.cel.filter: unknown variable \"now\"; set spec.tick, as in tick: 1h, to have the policy run again as time passes\n  now.getHours() < 12\n  ^"
        - "Available=False ServedNowhere: it is served nowhere"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 0 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  PlacementPolicy/shop/hours:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.cel.filter: unknown variable \"now\"; set spec.tick, as in tick: 1h, to have the policy run again as time passes\n  now.getHours() < 12\n  ^"
          - "Enforced=False Held: PlacementPolicy/shop/hours: spec.cel.filter: unknown variable \"now\"; set spec.tick, as in tick: 1h, to have the policy run again as time passes\n  now.getHours() < 12\n  ^"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.cel.filter: unknown variable \"now\"; set spec.tick, as in tick: 1h, to have the policy run again as time passes\n  now.getHours() < 12\n  ^"
    controllerName: kuadrant.io/traffic-controller
