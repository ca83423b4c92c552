# The state after step 1.
gateways:
  shop/web:
    plan: {added: [b], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: b}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by b"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added b"}
        programmed: "0/1"
        rejected: [{name: a, message: "name is a, not b", reason: Selector}]
        rejectedCounts: {Selector: 1}
    deliveries:
      b:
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
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision"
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
      holds: [InvalidAnnotation]
      problems:
        - 'error: Gateway/shop/web: metadata.annotations[kuadrant.io/placement]: is not a label selector: expected a label key, found "="'
    placement:
      status:
        clusters: [{name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by b [since 00:00:01Z]"
          - 'Held=True InvalidAnnotation: Gateway/shop/web: metadata.annotations[kuadrant.io/placement]: is not a label selector: expected a label key, found "=" [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
        history: {"00": "00:00:01 Placement: added b"}
        placementHeld: true
        rejected: [{name: a, message: "the last decision stays, and did not choose it", reason: Held}]
        rejectedCounts: {Held: 1, Selector: null}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidAnnotation: Gateway/shop/web: metadata.annotations[kuadrant.io/placement]: is not a label selector: expected a label key, found "=" [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
