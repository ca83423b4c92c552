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
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "1a7606d9"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: d6e740da
      status:
        clusters: [{name: a, revision: "6a7c8725", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              infrastucture: {annotations: {a: b}}
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: "6a7c8725"
        transformedBy: [shop/change]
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
        clusters: [{name: a, revision: "6a7c8725", since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.infrastructure.labels.team: "Shop Front" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a) [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.infrastructure.labels.team: "Shop Front" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a) [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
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
      spec:
        rollout:
          name: c9b1ccdb
          cause: "Gateway shop/web was edited, TransformPolicy shop/change was edited, so spec.infrastructure was added and spec.infrastucture.annotations.a was removed"
          edited: [Gateway/shop/web, TransformPolicy/shop/change]
          revisions: ["8b841314"]
          since: "2030-01-01T00:00:02.000Z"
          sources: "09460e26"
          started: "2030-01-01T00:00:02.000Z"
          step: Complete
        sources: {Gateway/shop/web: "9220d23f", TransformPolicy/shop/change: "4527ae05"}
      status:
        clusters: [{name: a, revision: "8b841314", since: "2030-01-01T00:00:02Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3] [since 00:00:02Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:02Z]"
        history:
          "01": '00:00:02 Revision: the rollout c9b1ccdb began: Gateway shop/web was edited, TransformPolicy shop/change was edited, so spec.infrastructure was added and spec.infrastucture.annotations.a was removed [TransformPolicy/shop/change] [Gateway/shop/web|spec.infrastructure||{}] [Gateway/shop/web|spec.infrastucture.annotations.a|"b"]'
          "02": "00:00:02 Revision: the rollout c9b1ccdb is complete"
        rollout:
          name: c9b1ccdb
          cause: "Gateway shop/web was edited, TransformPolicy shop/change was edited, so spec.infrastructure was added and spec.infrastucture.annotations.a was removed"
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline: {listeners: [{name: http, routes: 0}]}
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
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                gatewayClassName: istio
                infrastucture: {annotations: {a: b}}
                listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          replacedBy: c9b1ccdb
          revision: "6a7c8725"
          transformedBy: [shop/change]
        revision: "8b841314"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:02Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:02Z]"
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
