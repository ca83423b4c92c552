# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    deliveries:
      a:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/new:
    plan:
      holds: [InvalidPolicy]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/pilotage-system/residency: "held: InvalidPolicy"}
      problems:
        - 'error: PlacementPolicy/pilotage-system/residency: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end'
    placement:
      spec:
        followed: [PlacementPolicy/pilotage-system/residency]
        gatewayClassName: pilotage
        sources: {Gateway/shop/new: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held [since 00:00:01Z]"
          - 'Held=True InvalidPolicy: PlacementPolicy/pilotage-system/residency: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
        placementHeld: true
        programmed: "0/0"
        rejected: [{name: a, message: "the placement is held, and there is no earlier decision", reason: Held}]
        rejectedCounts: {Held: 1}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [since 00:00:01Z]"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - 'Held=True InvalidPolicy: PlacementPolicy/pilotage-system/residency: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=False Pending: served by 0 of 0 clusters [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
  shop/web:
    plan:
      added: null
      holds: [InvalidPolicy]
      policies: {PlacementPolicy/pilotage-system/residency: "held: InvalidPolicy"}
      problems:
        - 'error: PlacementPolicy/pilotage-system/residency: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end'
    placement:
      spec: {followed: [PlacementPolicy/pilotage-system/residency]}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - 'Held=True InvalidPolicy: PlacementPolicy/pilotage-system/residency: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end [generation 2] [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        placementHeld: true
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidPolicy: PlacementPolicy/pilotage-system/residency: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/pilotage-system/residency:
    ancestors:
      - ancestorRef: {kind: Gateway, name: new, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - 'Accepted=False Invalid: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end [since 00:00:01Z]'
          - 'Enforced=False Held: PlacementPolicy/pilotage-system/residency: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - 'Accepted=False Invalid: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end [since 00:00:01Z]'
          - 'Enforced=False Held: PlacementPolicy/pilotage-system/residency: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - 'Accepted=False Invalid: spec.namespaceSelector: "eu " is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end [since 00:00:01Z]'
    controllerName: kuadrant.io/traffic-controller
