# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/broken: enforced}
      problems:
        - "warning: TransformPolicy/shop/broken: spec.jsonPatch: operation 0 fails at /spec/absent: the object has no such path (on AuthPolicy/blog/login, which stays as it was)"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "6ccb8eef"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/broken: e1dce4ea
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
        transformedBy: [shop/broken]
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
  AuthPolicy/blog/login:
    conditions:
      - "Accepted=True Accepted: it follows its gateway"
      - "Applied=False Held: not in a: a transform of the gateway fails, so the cluster keeps what it had"
      - "Enforced=False Held: not in a: a transform of the gateway fails, so the cluster keeps what it had"
    observedGeneration: 1
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  HTTPRoute/blog/admin:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=False Held: served by 0 of 1 cluster; in a: a transform fails on the route, or its AuthPolicy is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/blog/posts:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 1 of 1 cluster"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  TransformPolicy/shop/broken:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
