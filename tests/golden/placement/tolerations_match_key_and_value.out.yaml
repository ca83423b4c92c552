# The state after step 1.
gateways:
  shop/web:
    plan:
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/shop/rule: enforced}
      problems:
        - "warning: Gateway/shop/web: is placed nowhere: none of 2 clusters is chosen; `pilotage explain` says why"
    placement:
      spec:
        decidedBy: {generation: 1, policy: rule}
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        conditions:
          - "Ready=False NoClusters: the gateway is placed nowhere: none of 2 clusters is chosen; `pilotage explain` says why"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        programmed: "0/0"
        rejected:
          - {name: a, message: "the taint gpu=a:NoExecute is not tolerated", reason: Taint}
          - {name: b, message: "the taint gpu:NoSchedule is not tolerated", reason: Taint}
        rejectedCounts: {Taint: 2}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: the gateway is placed nowhere: none of 2 clusters is chosen; `pilotage explain` says why"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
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
  PlacementPolicy/shop/rule:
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
    plan: {added: [a], problems: null}
    placement:
      spec: {clusters: [{name: a}], decidedBy: {generation: 2}}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "00": '00:00:01 Placement: added a: spec.tolerations of PlacementPolicy shop/rule went from [{"key":"gpu","value":"b"}] to [{"key":"gpu","value":"a"}] [PlacementPolicy/shop/rule|spec.tolerations|[{"key":"gpu","value":"b"}]|[{"key":"gpu","value":"a"}]]'
        programmed: "0/1"
        rejected: [{name: b, message: "the taint gpu:NoSchedule is not tolerated", reason: Taint}]
        rejectedCounts: {Taint: 1}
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
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=True Enforced: its result is in use [generation 2]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    placement:
      spec: {decidedBy: {generation: 3}}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
        rejected: [{name: b, message: "the taint old:NoExecute is not tolerated", reason: Taint}]
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 3]"
          - "Enforced=True Enforced: its result is in use [generation 3]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 3]"]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [b]}
    placement:
      spec: {clusters: [{name: a}, {name: b}], decidedBy: {generation: 4}}
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:03Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 4]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4]"
        history:
          "01": '00:00:03 Placement: added b: spec.tolerations of PlacementPolicy shop/rule went from [{"key":"gpu","operator":"Exists"}] to [{"operator":"Exists"}] [PlacementPolicy/shop/rule|spec.tolerations|[{"key":"gpu","operator":"Exists"}]|[{"operator":"Exists"}]]'
        programmed: "0/2"
        rejected: null
        rejectedCounts: null
    deliveries: {b: the same as a}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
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
            - "Programmed=False Pending: served by 0 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 4]"
          - "Enforced=True Enforced: its result is in use [generation 4]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 4]"]
