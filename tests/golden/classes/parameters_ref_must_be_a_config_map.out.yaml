# The state after step 1.
gateways:
  shop/web:
    plan:
      holds: [InvalidParameters]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      problems:
        - 'error: GatewayClass/pilotage: spec.parameterRef: unknown field "parameterRef"; did you mean "parametersRef"?'
    placement:
      spec: {gatewayClassName: pilotage}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - 'Held=True InvalidParameters: GatewayClass/pilotage: spec.parameterRef: unknown field "parameterRef"; did you mean "parametersRef"?'
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        programmed: "0/0"
        rejected: [{name: a, message: "the placement is held, and there is no earlier decision", reason: Held}]
        rejectedCounts: {Held: 1}
    status:
      conditions:
        - 'Accepted=False InvalidParameters: GatewayClass/pilotage: spec.parameterRef: unknown field "parameterRef"; did you mean "parametersRef"?'
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidParameters: GatewayClass/pilotage: spec.parameterRef: unknown field "parameterRef"; did you mean "parametersRef"?'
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
      - 'Accepted=False InvalidParameters: GatewayClass/pilotage: spec.parameterRef: unknown field "parameterRef"; did you mean "parametersRef"? [generation 2]'
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - 'error: GatewayClass/pilotage: spec.parametersRef: must name a ConfigMap: set group: "", kind: ConfigMap, namespace and name'
    placement:
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - 'Held=True InvalidParameters: GatewayClass/pilotage: spec.parametersRef: must name a ConfigMap: set group: "", kind: ConfigMap, namespace and name'
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - 'Accepted=False InvalidParameters: GatewayClass/pilotage: spec.parametersRef: must name a ConfigMap: set group: "", kind: ConfigMap, namespace and name'
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidParameters: GatewayClass/pilotage: spec.parametersRef: must name a ConfigMap: set group: "", kind: ConfigMap, namespace and name'
        - "Available=False ServedNowhere: it is served nowhere"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  GatewayClass/pilotage:
    conditions:
      - 'Accepted=False InvalidParameters: GatewayClass/pilotage: spec.parametersRef: must name a ConfigMap: set group: "", kind: ConfigMap, namespace and name [generation 3]'
