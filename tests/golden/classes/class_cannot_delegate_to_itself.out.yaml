# The state after step 1.
gateways:
  shop/web:
    plan:
      holds: [InvalidParameters]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      problems:
        - "error: ConfigMap/admin/class: data: ingressClass is this class's own name, so copies would be delegated again; rename the GatewayClass"
    placement:
      spec: {gatewayClassName: pilotage}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidParameters: ConfigMap/admin/class: data: ingressClass is this class's own name, so copies would be delegated again; rename the GatewayClass"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        programmed: "0/0"
        rejected: [{name: a, message: "the placement is held, and there is no earlier decision", reason: Held}]
        rejectedCounts: {Held: 1}
    status:
      conditions:
        - "Accepted=False InvalidParameters: ConfigMap/admin/class: data: ingressClass is this class's own name, so copies would be delegated again; rename the GatewayClass"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidParameters: ConfigMap/admin/class: data: ingressClass is this class's own name, so copies would be delegated again; rename the GatewayClass"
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
  GatewayClass/pilotage:
    conditions:
      - "Accepted=False InvalidParameters: ConfigMap/admin/class: data: ingressClass is this class's own name, so copies would be delegated again; rename the GatewayClass [generation 2]"
