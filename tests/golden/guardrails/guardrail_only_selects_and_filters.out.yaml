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
      holds: [InvalidPolicy]
      policies: {PlacementPolicy/pilotage-system/rail: "held: InvalidPolicy"}
      problems:
        - "error: PlacementPolicy/pilotage-system/rail: spec.count: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this"
    placement:
      spec: {followed: [PlacementPolicy/pilotage-system/rail]}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.count: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 2] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        placementHeld: true
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.count: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/pilotage-system/rail:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.count: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/pilotage-system/rail: spec.count: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.count: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [since 00:00:01Z]"
    controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: PlacementPolicy/pilotage-system/rail: spec.spreadBy: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.spreadBy: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 2] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.spreadBy: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/pilotage-system/rail:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.spreadBy: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 2] [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/pilotage-system/rail: spec.spreadBy: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.spreadBy: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 2] [since 00:00:01Z]"
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: PlacementPolicy/pilotage-system/rail: spec.tolerations: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.tolerations: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 2] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.tolerations: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/pilotage-system/rail:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.tolerations: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 3] [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/pilotage-system/rail: spec.tolerations: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 3] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.tolerations: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 3] [since 00:00:01Z]"
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: PlacementPolicy/pilotage-system/rail: spec.cel.score: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.cel.score: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 2] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.cel.score: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/pilotage-system/rail:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.cel.score: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 4] [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/pilotage-system/rail: spec.cel.score: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 4] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.cel.score: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 4] [since 00:00:01Z]"
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: PlacementPolicy/pilotage-system/rail: spec.cel.weight: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.cel.weight: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 2] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/pilotage-system/rail: spec.cel.weight: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/pilotage-system/rail:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.cel.weight: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 5] [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/pilotage-system/rail: spec.cel.weight: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 5] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.cel.weight: a shared PlacementPolicy only selects and filters, and leaves the choice to tenants; remove this [generation 5] [since 00:00:01Z]"
