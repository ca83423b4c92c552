# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/shop/europe: enforced}
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        decidedBy: {generation: 1, policy: europe}
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b"}
        programmed: "2/2"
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
      b: the same as a
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  PlacementPolicy/shop/europe:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [MissingProperties]
      policies: {PlacementPolicy/shop/europe: "held: MissingProperties"}
      problems:
        - "error: PlacementPolicy/shop/europe: spec: it would remove b, whose agent has not reported the properties that it reads; upgrade the agent"
    placement:
      status:
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=True MissingProperties: PlacementPolicy/shop/europe: spec: it would remove b, whose agent has not reported the properties that it reads; upgrade the agent [since 00:00:01Z]"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True MissingProperties: PlacementPolicy/shop/europe: spec: it would remove b, whose agent has not reported the properties that it reads; upgrade the agent [since 00:00:01Z]"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
problems:
  - "warning: Secret/shop/b: the properties that its agent reports are ignored: they are not a JSON object of strings"
statuses:
  PlacementPolicy/shop/europe:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False Held: PlacementPolicy/shop/europe: spec: it would remove b, whose agent has not reported the properties that it reads; upgrade the agent [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {holds: null, policies: {PlacementPolicy/shop/europe: enforced}, problems: null, removed: [b]}
    placement:
      spec: {clusters: [{name: a}], departures: [{cluster: b, times: ["2030-01-01T00:00:02Z"]}]}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:02Z]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "01": '00:00:02 Placement: removed b: b''s property region was set to "us", so b is left out: the filter is false [Cluster/b|properties.region||"us"]'
        placementHeld: null
        programmed: "1/1"
        rejected: [{name: b, message: the filter is false, reason: Filter}]
        rejectedCounts: {Filter: 1}
    deliveries: {b: null}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:02Z]"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
problems: null
removed: ["the Delivery of shop/web to b: Moved"]
statuses:
  PlacementPolicy/shop/europe:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use [since 00:00:02Z]"
        controllerName: kuadrant.io/traffic-controller
