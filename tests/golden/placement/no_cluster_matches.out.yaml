# The state after step 1.
gateways:
  shop/web:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      problems:
        - "warning: Gateway/shop/web: is placed nowhere: none of 2 clusters is chosen; `pilotage explain` says why"
    placement:
      spec: {gatewayClassName: pilotage, sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}}
      status:
        conditions:
          - "Ready=False NoClusters: the gateway is placed nowhere: none of 2 clusters is chosen; `pilotage explain` says why"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        programmed: "0/0"
        rejected:
          - {name: a, message: "name is a, not c", reason: Selector}
          - {name: b, message: "name is b, not c", reason: Selector}
        rejectedCounts: {Selector: 2}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: the gateway is placed nowhere: none of 2 clusters is chosen; `pilotage explain` says why"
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
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
