# The state after step 1.
gateways:
  shop/web:
    plan:
      holds: [InvalidGateway]
      problems:
        - "error: Gateway/shop/web: spec.listeners[0].allowedRoutes.namespaces.selector: is required with `from: Selector`, which would otherwise admit nothing"
    placement:
      spec: {gatewayClassName: pilotage}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].allowedRoutes.namespaces.selector: is required with `from: Selector`, which would otherwise admit nothing"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        programmed: "0/0"
        rejected: [{name: a, message: "the placement is held, and there is no earlier decision", reason: Held}]
        rejectedCounts: {Held: 1}
    status:
      conditions:
        - "Accepted=False Invalid: spec.listeners[0].allowedRoutes.namespaces.selector: is required with `from: Selector`, which would otherwise admit nothing"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].allowedRoutes.namespaces.selector: is required with `from: Selector`, which would otherwise admit nothing"
        - "Available=False ServedNowhere: it is served nowhere"
        - "RolledOut=True RolledOut: no change is on its way"
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: Gateway/shop/web: spec.allowedListeners.namespaces.selector: is required with `from: Selector`, which would otherwise admit nothing"
    placement:
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidGateway: Gateway/shop/web: spec.allowedListeners.namespaces.selector: is required with `from: Selector`, which would otherwise admit nothing"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      attachedListenerSets: 0
      conditions:
        - "Accepted=False Invalid: spec.allowedListeners.namespaces.selector: is required with `from: Selector`, which would otherwise admit nothing [generation 2]"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held [generation 2]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True InvalidGateway: Gateway/shop/web: spec.allowedListeners.namespaces.selector: is required with `from: Selector`, which would otherwise admit nothing [generation 2]"
        - "Available=False ServedNowhere: it is served nowhere [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2]"
