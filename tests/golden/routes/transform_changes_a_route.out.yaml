# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/local: enforced}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "1a7606d9"
          GatewayClass/pilotage: "2c123da5"
          "HTTPRoute/shop/*": "350cd4c7"
          TransformPolicy/shop/local: "06df082c"
      status:
        clusters: [{name: a, revision: c23209c9, since: "2030-01-01T00:00:00Z", state: Programmed}]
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api-a, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        revision: c23209c9
        transformedBy: [shop/local]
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
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 1 of 1 cluster"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  TransformPolicy/shop/local:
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
      policies: {TransformPolicy/shop/local: "held: InvalidResult"}
      problems: ["error: TransformPolicy/shop/local: spec: a transform may not change /spec/parentRefs (on a)"]
    placement:
      status:
        clusters: [{name: a, revision: c23209c9, since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=True InvalidResult: TransformPolicy/shop/local: spec: a transform may not change /spec/parentRefs (on a) [since 00:00:01Z]"
          - "Available=True Available: clients are served"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/local: spec: a transform may not change /spec/parentRefs (on a) [since 00:00:01Z]"
        - "Available=True Available: clients are served"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=False Held: served by 0 of 1 cluster; in a: the gateway is held, so it keeps what it had [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  TransformPolicy/shop/local:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=False Held: TransformPolicy/shop/local: spec: a transform may not change /spec/parentRefs (on a) [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: TransformPolicy/shop/local: spec: spec.rules[0].backendRefs[0]: the Service bank/api is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop (on a)"
    placement:
      status:
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=True InvalidResult: TransformPolicy/shop/local: spec: spec.rules[0].backendRefs[0]: the Service bank/api is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop (on a) [since 00:00:01Z]"
          - "Available=True Available: clients are served"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/local: spec: spec.rules[0].backendRefs[0]: the Service bank/api is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop (on a) [since 00:00:01Z]"
        - "Available=True Available: clients are served"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  TransformPolicy/shop/local:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 3]"
          - "Enforced=False Held: TransformPolicy/shop/local: spec: spec.rules[0].backendRefs[0]: the Service bank/api is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop (on a) [generation 3] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 3]"]
