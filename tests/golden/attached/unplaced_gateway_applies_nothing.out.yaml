# The state after step 1.
gateways:
  shop/web:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      problems:
        - "warning: Gateway/shop/web: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec: {gatewayClassName: pilotage, sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}}
      status:
        conditions:
          - "Ready=False NoClusters: the gateway is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        programmed: "0/0"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: the gateway is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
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
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  RateLimitPolicy/shop/limit:
    conditions:
      - "Accepted=True Accepted: it follows its gateway"
      - "Applied=False NoClusters: its gateway is placed nowhere"
      - "Enforced=False NoClusters: its gateway is placed nowhere"
    observedGeneration: 1
