# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a], listeners: [{name: web, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "6ccb8eef", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "7a7d0726", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              listeners: [{name: web, allowedRoutes: {namespaces: {from: All}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: z, annotations: {pilotage.dev/source: blog/z}, namespace: blog}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "7a7d0726"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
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
  HTTPRoute/blog/z:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=False Pending: served by 0 of 1 cluster; in a: it is on its way"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      problems:
        - "error: HTTPRoute/blog/a: spec: a gateway's routes can have 8000 bytes together, 4 times --max-delivery-bytes, and use 256 grants; those of one other namespace can have a quarter of each"
        - "error: HTTPRoute/blog/b: spec: a gateway's routes can have 8000 bytes together, 4 times --max-delivery-bytes, and use 256 grants; those of one other namespace can have a quarter of each"
        - "error: HTTPRoute/blog/c: spec: a gateway's routes can have 8000 bytes together, 4 times --max-delivery-bytes, and use 256 grants; those of one other namespace can have a quarter of each"
        - "error: HTTPRoute/blog/d: spec: a gateway's routes can have 8000 bytes together, 4 times --max-delivery-bytes, and use 256 grants; those of one other namespace can have a quarter of each"
    placement:
      spec:
        rollout:
          name: "991398d6"
          cause: "its routes changed, so HTTPRoute shop/own was added"
          edited: ["HTTPRoute/shop/*"]
          revisions: ["045403b5"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "01127434"
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {"HTTPRoute/shop/*": "2386b019"}
      status:
        clusters: [{name: a, revision: "045403b5", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:01Z]"
        history:
          "01": "00:00:01 Revision: the rollout 991398d6 began: its routes changed, so HTTPRoute shop/own was added [HTTPRoute/shop/own|||{…}]"
          "02": "00:00:01 Revision: the rollout 991398d6 is complete"
        rollout:
          name: "991398d6"
          cause: "its routes changed, so HTTPRoute shop/own was added"
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline: {listeners: [{name: web, routes: 0}], unservedRoutes: ["*"]}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: web, allowedRoutes: {namespaces: {from: All}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: z, annotations: {pilotage.dev/source: blog/z}, namespace: blog}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: own, annotations: {pilotage.dev/source: shop/own}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        previous:
          generation: 1
          lacks: [HTTPRoute/shop/own]
          objects: []
          replacedBy: "991398d6"
          revision: "7a7d0726"
        revision: "045403b5"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
statuses:
  HTTPRoute/blog/a:
    parents:
      - conditions:
          - "Accepted=False LimitExceeded: spec: a gateway's routes can have 8000 bytes together, 4 times --max-delivery-bytes, and use 256 grants; those of one other namespace can have a quarter of each [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong [since 00:00:01Z]"
          - "Programmed=False Invalid: it is not delivered [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/blog/b:
    parents:
      - conditions:
          - "Accepted=False LimitExceeded: spec: a gateway's routes can have 8000 bytes together, 4 times --max-delivery-bytes, and use 256 grants; those of one other namespace can have a quarter of each [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong [since 00:00:01Z]"
          - "Programmed=False Invalid: it is not delivered [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/blog/c:
    parents:
      - conditions:
          - "Accepted=False LimitExceeded: spec: a gateway's routes can have 8000 bytes together, 4 times --max-delivery-bytes, and use 256 grants; those of one other namespace can have a quarter of each [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong [since 00:00:01Z]"
          - "Programmed=False Invalid: it is not delivered [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/blog/d:
    parents:
      - conditions:
          - "Accepted=False LimitExceeded: spec: a gateway's routes can have 8000 bytes together, 4 times --max-delivery-bytes, and use 256 grants; those of one other namespace can have a quarter of each [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong [since 00:00:01Z]"
          - "Programmed=False Invalid: it is not delivered [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/own:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend [since 00:00:01Z]"
          - "Programmed=False Pending: served by 0 of 1 cluster; in a: it is on its way [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
