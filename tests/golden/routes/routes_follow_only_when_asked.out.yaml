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
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Programmed}]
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
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: ee5ab2f6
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
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    placement:
      spec:
        rollout:
          name: "99186a7f"
          cause: "its routes changed, so HTTPRoute shop/api was added and GRPCRoute shop/rpc was added"
          edited: ["HTTPRoute/shop/*"]
          passed: 1
          position: 1
          revisions: [ab7d67ec]
          since: "2030-01-01T00:00:01.000Z"
          sources: "41463ba7"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {"HTTPRoute/shop/*": "7256363a"}
      status:
        clusters: [{name: a, revision: ab7d67ec, since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 3] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:01Z]"
        history:
          "01": "00:00:01 Revision: the rollout 99186a7f began: its routes changed, so HTTPRoute shop/api was added and GRPCRoute shop/rpc was added [HTTPRoute/shop/api|||{…}] [GRPCRoute/shop/rpc|||{…}]"
          "02": "00:00:01 Revision: the rollout 99186a7f is complete"
        rollout:
          name: "99186a7f"
          cause: "its routes changed, so HTTPRoute shop/api was added and GRPCRoute shop/rpc was added"
          stage: 1
          stages: 1
          step: Complete
    deliveries:
      a:
        baseline: {addresses: ["192.0.2.1"], listeners: [{name: http, routes: 1}]}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: GRPCRoute
            metadata: {name: rpc, annotations: {pilotage.dev/source: shop/rpc}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{backendRefs: [{kind: Service, name: rpc, group: "", port: 80, weight: 1}]}]
        previous:
          generation: 1
          lacks: [HTTPRoute/shop/api, GRPCRoute/shop/rpc]
          objects: []
          replacedBy: "99186a7f"
          revision: ee5ab2f6
        revision: ab7d67ec
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  GRPCRoute/shop/rpc:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend [since 00:00:01Z]"
          - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend [since 00:00:01Z]"
          - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
---
# What step 3 changes. Null stands for a field that is gone.
{}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [InvalidAnnotation]
      problems: ["error: Gateway/shop/web: metadata.annotations[pilotage.dev/routes]: must be Deliver or Ignore"]
    placement:
      spec: {rollout: {sources: d528fd7e}}
      status:
        clusters: [{name: a, revision: ab7d67ec, since: "2030-01-01T00:00:03Z", state: Held}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 4] [since 00:00:01Z]"
          - "Held=True InvalidAnnotation: Gateway/shop/web: metadata.annotations[pilotage.dev/routes]: must be Deliver or Ignore [generation 4] [since 00:00:03Z]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 4] [since 00:00:03Z]"
        placementHeld: true
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidAnnotation: Gateway/shop/web: metadata.annotations[pilotage.dev/routes]: must be Deliver or Ignore [since 00:00:03Z]"
        - "Available=True Available: clients are served"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:03Z]"
statuses:
  GRPCRoute/shop/rpc:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend [since 00:00:01Z]"
          - "Programmed=False Held: served by 0 of 1 cluster; in a: the gateway is held, so it keeps what it had [since 00:00:03Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend [since 00:00:01Z]"
          - "Programmed=False Held: served by 0 of 1 cluster; in a: the gateway is held, so it keeps what it had [since 00:00:03Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {holds: null, problems: null}
    placement:
      spec:
        rollout:
          name: "49058f5c"
          cause: "its routes changed, so HTTPRoute shop/api was removed and GRPCRoute shop/rpc was removed"
          revisions: [ee5ab2f6]
          settling: {clusters: [a], since: "2030-01-01T00:00:04.000Z"}
          since: "2030-01-01T00:00:07.000Z"
          started: "2030-01-01T00:00:04.000Z"
        sources: {"HTTPRoute/shop/*": null}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:04Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 7] [since 00:00:04Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 7] [since 00:00:04Z]"
          - "Available=True Available: clients are served [generation 7]"
          - "RolledOut=True RolledOut: no change is on its way [generation 7] [since 00:00:07Z]"
        history:
          "03": "00:00:04 Revision: the rollout 49058f5c began: its routes changed, so HTTPRoute shop/api was removed and GRPCRoute shop/rpc was removed [HTTPRoute/shop/api||{…}] [GRPCRoute/shop/rpc||{…}]"
          "04": "00:00:07 Revision: the rollout 49058f5c is complete"
        placementHeld: null
        rollout:
          name: "49058f5c"
          cause: "its routes changed, so HTTPRoute shop/api was removed and GRPCRoute shop/rpc was removed"
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        previous:
          lacks: null
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: HTTPRoute
              metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules:
                  - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                    matches: [{path: {type: PathPrefix, value: "/"}}]
            - apiVersion: gateway.networking.k8s.io/v1
              kind: GRPCRoute
              metadata: {name: rpc, annotations: {pilotage.dev/source: shop/rpc}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules: [{backendRefs: [{kind: Service, name: rpc, group: "", port: 80, weight: 1}]}]
          replacedBy: "49058f5c"
          revision: ab7d67ec
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:04Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:04Z]"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:07Z]"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:04Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses: {GRPCRoute/shop/rpc: {parents: []}, HTTPRoute/shop/api: {parents: []}}
