# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/change: enforced}
      problems:
        - 'warning: TransformPolicy/shop/change: spec.mergePatch: in the Gateway that it makes, spec.infrastucture: unknown field "infrastucture", passed on as it is; did you mean "infrastructure"?'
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
              gatewayClassName: istio
              infrastucture: {annotations: {a: b}}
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
      added: null
      holds: [InvalidResult]
      policies: {TransformPolicy/shop/change: "held: InvalidResult"}
      problems:
        - 'error: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.infrastructure.labels.team: "Shop Front" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a)'
        - 'warning: TransformPolicy/shop/change: spec.mergePatch: in the Gateway that it makes, spec.infrastucture: unknown field "infrastucture", passed on as it is; did you mean "infrastructure"?'
    placement:
      status:
        clusters: [{name: a, state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.infrastructure.labels.team: "Shop Front" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a) [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.infrastructure.labels.team: "Shop Front" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a) [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - 'Enforced=False Held: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.infrastructure.labels.team: "Shop Front" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a) [generation 2] [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: null
      policies: {TransformPolicy/shop/change: enforced}
      problems:
        - 'warning: Gateway/shop/web: spec.infrastucture: unknown field "infrastucture", passed on as it is; did you mean "infrastructure"?'
    placement:
      status:
        clusters: [{name: a, state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result [since 00:00:02Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
    deliveries:
      a:
        gateway: {generation: 2}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              infrastructure: {}
              infrastucture: {}
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:02Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 2]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 3]"
          - "Enforced=True Enforced: its result is in use [generation 3] [since 00:00:02Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 3]"]
