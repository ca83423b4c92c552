# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: one, accepted: true, reason: Accepted}, {name: two, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/port: enforced}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "379f1fe1"
          GatewayClass/pilotage: "2c123da5"
          "HTTPRoute/shop/*": "350cd4c7"
          TransformPolicy/shop/port: "14c41777"
      status:
        clusters: [{name: a, revision: "3d9300b9", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              listeners:
                - {name: one, allowedRoutes: {namespaces: {from: Same}}, port: 8080, protocol: HTTP}
                - {name: two, allowedRoutes: {namespaces: {from: Same}}, port: 81, protocol: HTTP}
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs:
                - {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop, sectionName: one}
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "3d9300b9"
        transformedBy: [shop/port]
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: one
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: two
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
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=False Pending: served by 0 of 1 cluster; in a: it is on its way"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, port: 80}
  TransformPolicy/shop/port:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
