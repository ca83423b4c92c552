# The state after step 1.
gateways:
  shop/web:
    plan:
      holds: [InvalidGateway]
      problems: ["error: Gateway/shop/web: spec.listeners[0].tls: HTTP, TCP and UDP listeners take no tls; remove it"]
    placement:
      spec: {gatewayClassName: pilotage}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].tls: HTTP, TCP and UDP listeners take no tls; remove it"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        programmed: "0/0"
        rejected: [{name: a, message: "the placement is held, and there is no earlier decision", reason: Held}]
        rejectedCounts: {Held: 1}
    status:
      conditions:
        - "Accepted=False Invalid: spec.listeners[0].tls: HTTP, TCP and UDP listeners take no tls; remove it"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].tls: HTTP, TCP and UDP listeners take no tls; remove it"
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
        - "error: Gateway/shop/web: spec.listeners[0].hostname: TCP and UDP listeners take no hostname; remove it"
    placement:
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].hostname: TCP and UDP listeners take no hostname; remove it"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=False Invalid: spec.listeners[0].hostname: TCP and UDP listeners take no hostname; remove it [generation 2]"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held [generation 2]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].hostname: TCP and UDP listeners take no hostname; remove it [generation 2]"
        - "Available=False ServedNowhere: it is served nowhere [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2]"
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: Gateway/shop/web: spec.listeners[0].tls.mode: HTTPS terminates TLS; to pass it through, use protocol TLS"
    placement:
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].tls.mode: HTTPS terminates TLS; to pass it through, use protocol TLS"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=False Invalid: spec.listeners[0].tls.mode: HTTPS terminates TLS; to pass it through, use protocol TLS [generation 3]"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held [generation 3]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
        - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].tls.mode: HTTPS terminates TLS; to pass it through, use protocol TLS [generation 3]"
        - "Available=False ServedNowhere: it is served nowhere [generation 3]"
        - "RolledOut=True RolledOut: no change is on its way [generation 3]"
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {problems: ["error: Gateway/shop/web: spec.listeners[0].tls: a TLS listener needs tls.mode"]}
    placement:
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].tls: a TLS listener needs tls.mode"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=False Invalid: spec.listeners[0].tls: a TLS listener needs tls.mode [generation 4]"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held [generation 4]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 4]"
        - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].tls: a TLS listener needs tls.mode [generation 4]"
        - "Available=False ServedNowhere: it is served nowhere [generation 4]"
        - "RolledOut=True RolledOut: no change is on its way [generation 4]"
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems: ["error: Gateway/shop/web: spec.listeners[0].tls: mode Terminate needs certificateRefs or options"]
    placement:
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].tls: mode Terminate needs certificateRefs or options"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=False Invalid: spec.listeners[0].tls: mode Terminate needs certificateRefs or options [generation 5]"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held [generation 5]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 5]"
        - "Held=True InvalidGateway: Gateway/shop/web: spec.listeners[0].tls: mode Terminate needs certificateRefs or options [generation 5]"
        - "Available=False ServedNowhere: it is served nowhere [generation 5]"
        - "RolledOut=True RolledOut: no change is on its way [generation 5]"
