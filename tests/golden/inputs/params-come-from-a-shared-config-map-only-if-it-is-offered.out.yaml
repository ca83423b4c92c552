# The state after step 1.
gateways:
  shop/web:
    plan:
      holds: [MissingReference]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/shop/cheap: "held: MissingReference"}
      problems:
        - 'error: PlacementPolicy/shop/cheap: spec.paramsFrom[0].configMap: the ConfigMap pilotage-system/prices does not exist, or lacks the label pilotage.dev/params: "true"'
    placement:
      spec: {gatewayClassName: pilotage, sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - 'Held=True MissingReference: PlacementPolicy/shop/cheap: spec.paramsFrom[0].configMap: the ConfigMap pilotage-system/prices does not exist, or lacks the label pilotage.dev/params: "true"'
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        programmed: "0/0"
        rejected:
          - {name: a, message: "the placement is held, and there is no earlier decision", reason: Held}
          - {name: b, message: "the placement is held, and there is no earlier decision", reason: Held}
        rejectedCounts: {Held: 2}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True MissingReference: PlacementPolicy/shop/cheap: spec.paramsFrom[0].configMap: the ConfigMap pilotage-system/prices does not exist, or lacks the label pilotage.dev/params: "true"'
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
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  PlacementPolicy/shop/cheap:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - 'Enforced=False Held: PlacementPolicy/shop/cheap: spec.paramsFrom[0].configMap: the ConfigMap pilotage-system/prices does not exist, or lacks the label pilotage.dev/params: "true"'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [b], holds: null, policies: {PlacementPolicy/shop/cheap: enforced}, problems: null}
    placement:
      spec:
        clusters: [{name: b, score: -1.5}]
        decidedBy: {generation: 1, paramsDigest: "1711b85f23e8243a", policy: cheap}
      status:
        clusters: [{name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by b [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history: {"00": "00:00:01 Placement: added b"}
        placementHeld: null
        programmed: "0/1"
        rejected: [{name: a, message: "count: 1 was reached by clusters that rank higher", reason: Count}]
        rejectedCounts: {Count: 1, Held: null}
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
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:01Z]"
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
statuses:
  PlacementPolicy/shop/cheap:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [InvalidParams]
      policies: {PlacementPolicy/shop/cheap: "held: InvalidParams"}
      problems:
        - 'error: PlacementPolicy/shop/cheap: spec.paramsFrom[0].configMap: the ConfigMap pilotage-system/prices has an entry "table" that is not valid YAML: unclosed bracket ''['' at line 1, column 11'
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by b [generation 2]"
          - 'Held=True InvalidParams: PlacementPolicy/shop/cheap: spec.paramsFrom[0].configMap: the ConfigMap pilotage-system/prices has an entry "table" that is not valid YAML: unclosed bracket ''['' at line 1, column 11 [generation 2] [since 00:00:02Z]'
          - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        placementHeld: true
        rejected: [{name: a, message: "the last decision stays, and did not choose it", reason: Held}]
        rejectedCounts: {Count: null, Held: 1}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidParams: PlacementPolicy/shop/cheap: spec.paramsFrom[0].configMap: the ConfigMap pilotage-system/prices has an entry "table" that is not valid YAML: unclosed bracket ''['' at line 1, column 11 [since 00:00:02Z]'
        - "Available=False ServedNowhere: it is served nowhere; b: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/cheap:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - 'Enforced=False Held: PlacementPolicy/shop/cheap: spec.paramsFrom[0].configMap: the ConfigMap pilotage-system/prices has an entry "table" that is not valid YAML: unclosed bracket ''['' at line 1, column 11 [since 00:00:02Z]'
        controllerName: kuadrant.io/traffic-controller
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [a], holds: null, policies: {PlacementPolicy/shop/cheap: enforced}, problems: null, removed: [b]}
    placement:
      spec:
        awaited: [a]
        clusters: [{name: a, score: -1.0}]
        decidedBy: {paramsDigest: "008943603ac4960b"}
        draining: [b]
        wait: "85a6017f"
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:03Z", state: Pending}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:03Z", state: Draining}
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a; draining b [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3] [since 00:00:03Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
        history:
          "01": "00:00:03 Placement: added a; removed b: ConfigMap pilotage-system/prices was edited, so a's score is above b's [ConfigMap/pilotage-system/prices]"
        placementHeld: null
        rejected: [{name: b, message: "count: 1 was reached by clusters that rank higher", reason: Count}]
        rejectedCounts: {Count: 1, Held: null}
        waiting: {name: "85a6017f", message: "b waits for a: its data plane has yet to program this revision"}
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
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a; draining b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:03Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/cheap:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use [since 00:00:03Z]"
        controllerName: kuadrant.io/traffic-controller
