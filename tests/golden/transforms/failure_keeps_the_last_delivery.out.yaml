# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/change: enforced}
    placement:
      spec: {clusters: [{name: a}], gatewayClassName: pilotage}
      status:
        clusters: [{name: a, state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        programmed: "0/1"
    deliveries:
      a:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: good
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        transformedBy: [shop/change]
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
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
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  TransformPolicy/shop/change:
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
      added: [new]
      holds: [PolicyFailed]
      policies: {TransformPolicy/shop/change: "held: PolicyFailed"}
      problems:
        - "error: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a, new)"
    placement:
      spec: {clusters: [{name: a}, {name: new}]}
      status:
        clusters: [{name: a, state: Held}, {name: new, state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, new [generation 2]"
          - "Held=True PolicyFailed: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a, new) [generation 2] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
        programmed: "0/2"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, new [generation 2]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True PolicyFailed: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a, new) [generation 2] [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 2 clusters [generation 2]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/new: pilotage-a97aea4b2f11decb80157bc9}
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a, new) [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null, holds: null, policies: {TransformPolicy/shop/change: enforced}, problems: null}
    placement:
      status:
        clusters: [{name: a, state: Pending}, {name: new, state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, new [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:02Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
    deliveries:
      a:
        gateway: {generation: 2}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 8080, protocol: HTTP}]
      new: the same as a
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, new [generation 2]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:02Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 3]"
          - "Enforced=True Enforced: its result is in use [generation 3] [since 00:00:02Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 3]"]
