# The state after step 1.
gateways:
  shop/g01:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g01: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g01: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g02:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g02: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g02: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g03:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g03: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g03: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g04:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g04: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g04: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g05:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g05: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g05: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g06:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g06: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g06: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g07:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g07: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g07: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g08:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g08: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g08: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g09:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g09: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g09: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g10:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g10: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g10: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g11:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g11: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g11: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g12:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g12: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g12: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g13:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g13: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g13: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g14:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g14: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g14: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g15:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g15: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g15: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g16:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g16: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g16: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  shop/g17:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/rail: enforced}
      problems:
        - "warning: Gateway/shop/g17: is placed nowhere: add the annotation kuadrant.io/placement, or a PlacementPolicy"
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/rail]
        gatewayClassName: pilotage
        sources: {Gateway/shop/g17: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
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
  PlacementPolicy/pilotage-system/rail:
    ancestors:
      - ancestorRef: {kind: Gateway, name: g01, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g02, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g03, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g04, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g05, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g06, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g07, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g08, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g09, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g10, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g11, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g12, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g13, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g14, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g15, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: g16, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway\n(status is capped at 16 entries: 1 more gateway not listed)"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
