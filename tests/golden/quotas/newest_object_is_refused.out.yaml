# The state after step 1.
gateways:
  shop/old:
    plan: {added: [a], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/old: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "43c7b1b9", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    deliveries:
      a:
        gateway: {name: old, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: old, annotations: {pilotage.dev/source: shop/old}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: "43c7b1b9"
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
  shop/web:
    plan:
      holds: [InvalidGateway]
      problems:
        - "error: Gateway/shop/web: its namespace's objects and params can have 2500 bytes together (--max-tenant-bytes), and this is among the newest; shrink or delete some"
    placement:
      spec: {gatewayClassName: pilotage}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held [since 00:00:01Z]"
          - "Held=True InvalidGateway: Gateway/shop/web: its namespace's objects and params can have 2500 bytes together (--max-tenant-bytes), and this is among the newest; shrink or delete some [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
        placementHeld: true
        programmed: "0/0"
        rejected: [{name: a, message: "the placement is held, and there is no earlier decision", reason: Held}]
        rejectedCounts: {Held: 1}
    status:
      conditions:
        - "Accepted=False Invalid: its namespace's objects and params can have 2500 bytes together (--max-tenant-bytes), and this is among the newest; shrink or delete some [since 00:00:01Z]"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=True InvalidGateway: Gateway/shop/web: its namespace's objects and params can have 2500 bytes together (--max-tenant-bytes), and this is among the newest; shrink or delete some [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
problems:
  - "error: Gateway/shop/web: its namespace's objects and params can have 2500 bytes together (--max-tenant-bytes), and this is among the newest; shrink or delete some"
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/old: null
  shop/web:
    plan: {added: [a], holds: null, listeners: [{name: http, accepted: true, reason: Accepted}], problems: null}
    placement:
      spec: {clusters: [{name: a}], sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:02Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:02Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2] [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:01Z]"
        history:
          "00": '00:00:02 Placement: added a: the Gateway''s selector was set to "name" [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]||"name"]'
        placementHeld: null
        programmed: "0/1"
        rejected: null
        rejectedCounts: null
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
        - "Accepted=True Accepted: the hub places this gateway [since 00:00:02Z]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:02Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [since 00:00:02Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:02Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:02Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
problems: null
removed: ["the Delivery of shop/old to a: GatewayDeleted"]
