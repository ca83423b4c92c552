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
        clusters: [{name: a, revision: "7a7d0726", since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "1/1"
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
            metadata: {name: posts, annotations: {pilotage.dev/source: blog/posts}, namespace: blog}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "7a7d0726"
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  HTTPRoute/blog/posts:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 1 of 1 cluster"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [RolloutFailed]
      problems:
        - 'error: Gateway/shop/web: the rollout 47952105 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].allowedRoutes.namespaces.from went from "All" to "Same" and HTTPRoute blog/posts was removed. Mend that, or run `pilotage rollout promote` to try again'
        - "error: HTTPRoute/blog/posts: spec.parentRefs[0]: no listener of Gateway/shop/web that it selects allows its kind and namespace; see allowedRoutes there"
    placement:
      spec:
        rollout:
          name: "47952105"
          cause: 'Gateway shop/web was edited, so spec.listeners[web].allowedRoutes.namespaces.from went from "All" to "Same" and HTTPRoute blog/posts was removed'
          clusters: [a]
          edited: [Gateway/shop/web]
          failure: "a: its listener web has lost every route"
          revisions: ["36388913"]
          since: "2030-01-01T00:00:02.000Z"
          sources: "0538d3e5"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Failed
        sources: {Gateway/shop/web: cf968167}
      status:
        clusters: [{name: a, behind: true, revision: "7a7d0726", since: "2030-01-01T00:00:02Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; an earlier revision by a [generation 7] [since 00:00:02Z]"
          - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 47952105 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].allowedRoutes.namespaces.from went from "All" to "Same" and HTTPRoute blog/posts was removed. Mend that, or run `pilotage rollout promote` to try again [generation 7] [since 00:00:02Z]'
          - "Available=True Available: clients are served [generation 7]"
          - "RolledOut=False RolloutFailed: the rollout 47952105 has failed in stage 1 of 1: a: its listener web has lost every route [generation 7] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout 47952105 began: Gateway shop/web was edited, so spec.listeners[web].allowedRoutes.namespaces.from went from "All" to "Same" and HTTPRoute blog/posts was removed [Gateway/shop/web|spec.listeners[web].allowedRoutes.namespaces.from|"All"|"Same"] [HTTPRoute/blog/posts||{…}]'
          "02": "00:00:02 Revision: the rollout 47952105 failed in stage 1: a: its listener web has lost every route"
        programmed: "0/1"
        rollout:
          name: "47952105"
          cause: 'Gateway shop/web was edited, so spec.listeners[web].allowedRoutes.namespaces.from went from "All" to "Same" and HTTPRoute blog/posts was removed'
          clusters: [a]
          stage: 1
          stages: 1
          step: Failed
          waiting: {name: "3998d618", message: "a: its listener web has lost every route"}
    deliveries: {a: {baseline: {addresses: ["192.0.2.1"], listeners: [{name: web, routes: 1}]}}}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 1 cluster; an earlier revision by a [generation 2] [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - 'Held=True RolloutFailed: Gateway/shop/web: the rollout 47952105 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].allowedRoutes.namespaces.from went from "All" to "Same" and HTTPRoute blog/posts was removed. Mend that, or run `pilotage rollout promote` to try again [generation 2] [since 00:00:02Z]'
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False RolloutFailed: the rollout 47952105 has failed in stage 1 of 1: a: its listener web has lost every route [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 2] [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  HTTPRoute/blog/posts:
    parents:
      - conditions:
          - "Accepted=False NotAllowedByListeners: spec.parentRefs[0]: no listener of Gateway/shop/web that it selects allows its kind and namespace; see allowedRoutes there [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: the clusters keep its last good version [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - 'error: Gateway/shop/web: the rollout 47952105 failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].allowedRoutes.namespaces.from went from "All" to "Same" and HTTPRoute blog/posts was removed. Mend that, or run `pilotage rollout promote` to try again'
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: web, allowedRoutes: {namespaces: {from: All}}, port: 80, protocol: HTTP}]
statuses: {HTTPRoute/blog/posts: null}
