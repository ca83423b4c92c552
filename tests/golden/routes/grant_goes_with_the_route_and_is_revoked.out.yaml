# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "17dd8640", "HTTPRoute/shop/*": "350cd4c7"}
      status:
        clusters: [{name: a, revision: d19be40e, since: "2030-01-01T00:00:00Z", state: Programmed}]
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
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: edge-shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1beta1
            kind: ReferenceGrant
            metadata:
              name: pilotage-backend-5f5838103c2179aaa81767c1ef46a455
              annotations: {pilotage.dev/source: bank/9029ad0d2e9e015d14bf89220b449a0b}
              namespace: edge-bank
            spec:
              from: [{kind: HTTPRoute, group: gateway.networking.k8s.io, namespace: edge-shop}]
              to: [{kind: Service, name: vault, group: ""}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: edge-shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: edge-shop}]
              rules:
                - backendRefs: [{kind: Service, name: vault, group: "", namespace: edge-bank, port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        revision: d19be40e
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
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways [generation 2]"]}
  HTTPRoute/shop/api:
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
      problems:
        - "error: HTTPRoute/shop/api: spec.rules[0].backendRefs[0]: the Service bank/vault is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop"
    placement:
      status:
        clusters: [{name: a, revision: d19be40e, since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: edge-shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: edge-shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: edge-shop}]
              rules:
                - backendRefs: [{kind: Service, name: vault, group: "", namespace: edge-bank, port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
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
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: its parent allows it"
          - "ResolvedRefs=False RefNotPermitted: spec.rules[0].backendRefs[0]: the Service bank/vault is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop [since 00:00:01Z]"
          - "Programmed=False Invalid: the clusters keep its last good version [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
