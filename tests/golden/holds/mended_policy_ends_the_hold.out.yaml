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
      holds: [InvalidPolicy]
      policies: {PlacementPolicy/shop/rule: "held: InvalidPolicy"}
      problems:
        - "error: PlacementPolicy/shop/rule: spec.cel.filter: cluster has no field \"lables\"; did you mean \"labels\"?\n  cluster.lables.region == \"us\"\n          ^"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.cel.filter: cluster has no field \"lables\"; did you mean \"labels\"?\n  cluster.lables.region == \"us\"\n          ^ [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        rejected: [{name: b, message: "the last decision stays, and did not choose it", reason: Held}]
        rejectedCounts: {Held: 1, Selector: null}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.cel.filter: cluster has no field \"lables\"; did you mean \"labels\"?\n  cluster.lables.region == \"us\"\n          ^ [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.cel.filter: cluster has no field \"lables\"; did you mean \"labels\"?\n  cluster.lables.region == \"us\"\n          ^ [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/shop/rule: spec.cel.filter: cluster has no field \"lables\"; did you mean \"labels\"?\n  cluster.lables.region == \"us\"\n          ^ [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.cel.filter: cluster has no field \"lables\"; did you mean \"labels\"?\n  cluster.lables.region == \"us\"\n          ^ [since 00:00:01Z]"
    controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [b], holds: null, policies: {PlacementPolicy/shop/rule: enforced}, problems: null}
    placement:
      spec: {clusters: [{name: a}, {name: b}], decidedBy: {generation: 2, policy: rule}}
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:02Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:02Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "01": '00:00:02 Placement: added b: spec.cel.filter of PlacementPolicy shop/rule went from "cluster.lables.region == \"us\"" to "true" [PlacementPolicy/shop/rule|spec.cel.filter|"cluster.lables.region == \"us\""|"true"]'
        placementHeld: null
        programmed: "0/2"
        rejected: null
        rejectedCounts: null
    deliveries: {b: the same as a}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:02Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2] [since 00:00:02Z]"
          - "Enforced=True Enforced: its result is in use [generation 2] [since 00:00:02Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2] [since 00:00:02Z]"]
