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
  shop/web:
    plan:
      added: null
      holds: [InvalidPolicy, PolicyFailed]
      policies: {PlacementPolicy/shop/rule: "held: InvalidPolicy", TransformPolicy/shop/change: "held: PolicyFailed"}
      problems:
        - "error: PlacementPolicy/shop/rule: spec.cel.filter: unknown variable \"nope\"; the variables are cluster, gateway, params, and a string needs quotes\n  nope\n  ^"
        - "error: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a)"
    placement:
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.cel.filter: unknown variable \"nope\"; the variables are cluster, gateway, params, and a string needs quotes\n  nope\n  ^\nand 1 other failure [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
        placementHeld: true
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.cel.filter: unknown variable \"nope\"; the variables are cluster, gateway, params, and a string needs quotes\n  nope\n  ^\nand 1 other failure [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.cel.filter: unknown variable \"nope\"; the variables are cluster, gateway, params, and a string needs quotes\n  nope\n  ^ [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/shop/rule: spec.cel.filter: unknown variable \"nope\"; the variables are cluster, gateway, params, and a string needs quotes\n  nope\n  ^ [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.cel.filter: unknown variable \"nope\"; the variables are cluster, gateway, params, and a string needs quotes\n  nope\n  ^ [since 00:00:01Z]"
    controllerName: kuadrant.io/traffic-controller
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a) [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
