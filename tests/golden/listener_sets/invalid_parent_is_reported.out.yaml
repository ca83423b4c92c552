# The state after step 1.
gateways:
  shop/web:
    plan:
      holds: [InvalidGateway]
      problems: ["error: Gateway/shop/web: spec.listeners[1].name: another listener has this name"]
    placement:
      spec: {gatewayClassName: pilotage}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[1].name: another listener has this name"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        programmed: "0/0"
        rejected: [{name: a, message: "the placement is held, and there is no earlier decision", reason: Held}]
        rejectedCounts: {Held: 1}
    status:
      attachedListenerSets: 0
      conditions:
        - "Accepted=False Invalid: spec.listeners[1].name: another listener has this name"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[1].name: another listener has this name"
        - "Available=False ServedNowhere: it is served nowhere"
        - "RolledOut=True RolledOut: no change is on its way"
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ListenerSet/blog/www:
    conditions:
      - "Accepted=False ParentNotAccepted: the Gateway is not valid"
      - "Programmed=False ParentNotAccepted: the Gateway is not valid"
