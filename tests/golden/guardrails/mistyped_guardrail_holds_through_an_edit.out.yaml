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
        rejected: [{name: b, message: "name is b, not a", reason: Selector}]
        rejectedCounts: {Selector: 1}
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
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [TooFewClusters]
      policies: {PlacementPolicy/pilotage-system/eu-only: "held: TooFewClusters"}
      problems:
        - "error: PlacementPolicy/pilotage-system/eu-only: spec.minClusters: it would remove a and admits 0 clusters of the fleet, fewer than its minClusters: 1; have the admin mend it, or lower minClusters"
    placement:
      spec: {followed: [PlacementPolicy/pilotage-system/eu-only]}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=True TooFewClusters: PlacementPolicy/pilotage-system/eu-only: spec.minClusters: it would remove a and admits 0 clusters of the fleet, fewer than its minClusters: 1; have the admin mend it, or lower minClusters [generation 2] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        placementHeld: true
        rejected:
          - name: b
            message: "the shared PlacementPolicy eu-only excludes it: region is us, not ue"
            reason: Guardrail
        rejectedCounts: {Guardrail: 1, Selector: null}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True TooFewClusters: PlacementPolicy/pilotage-system/eu-only: spec.minClusters: it would remove a and admits 0 clusters of the fleet, fewer than its minClusters: 1; have the admin mend it, or lower minClusters [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/pilotage-system/eu-only:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/pilotage-system/eu-only: spec.minClusters: it would remove a and admits 0 clusters of the fleet, fewer than its minClusters: 1; have the admin mend it, or lower minClusters [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
{}
