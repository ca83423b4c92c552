# The state after step 1.
gateways:
  shop/web:
    plan: {added: [common, own], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: common}, {name: own}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: common, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: own, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by common, own"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; common: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added common, own"}
        programmed: "0/2"
    deliveries:
      common:
        deliveredSecretsOnly: true
        gateway: {name: web, generation: 1, namespace: shop}
        names: []
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: kuadrant.io/v1
            kind: AuthPolicy
            metadata: {name: auth, annotations: {pilotage.dev/source: shop/auth}, namespace: shop}
            spec: {targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io}}
        revision: ee5ab2f6
      own:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: kuadrant.io/v1
            kind: AuthPolicy
            metadata: {name: auth, annotations: {pilotage.dev/source: shop/auth}, namespace: shop}
            spec: {targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io}}
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by common, own"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; common: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/common: pilotage-f78f424e47e5514259636393, shop/own: pilotage-08a8ad241383c1c22bdc2fe3}
statuses:
  AuthPolicy/shop/auth:
    conditions:
      - "Accepted=True Accepted: it follows its gateway"
      - "Applied=False Pending: not in common, own: it is on its way"
      - "Enforced=False Pending: not in common, own: it is on its way"
    observedGeneration: 1
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    deliveries:
      common:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: kuadrant.io/v1
            kind: RateLimitPolicy
            metadata: {name: limit, annotations: {pilotage.dev/source: shop/limit}, namespace: shop}
            spec:
              limits: {all: {rates: [{limit: 10, window: "1m"}]}}
              targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io}
      own:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: kuadrant.io/v1
            kind: RateLimitPolicy
            metadata: {name: limit, annotations: {pilotage.dev/source: shop/limit}, namespace: shop}
            spec:
              limits: {all: {rates: [{limit: 10, window: "1m"}]}}
              targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io}
          - apiVersion: v1
            kind: Secret
            metadata:
              name: pilotage-redis
              annotations: {pilotage.dev/source: shop/pilotage-redis}
              namespace: kuadrant-system
            type: Opaque
          - apiVersion: limitador.kuadrant.io/v1alpha1
            kind: Limitador
            metadata:
              name: limitador
              annotations: {pilotage.dev/source: shop/pilotage-redis}
              namespace: kuadrant-system
            spec: {storage: {redis: {configSecretRef: {name: pilotage-redis}}}}
        secretCopies: {shop/pilotage-redis: "(Opaque with URL)"}
statuses:
  AuthPolicy/shop/auth: null
  RateLimitPolicy/shop/limit:
    conditions:
      - "Accepted=True Accepted: it follows its gateway [since 00:00:01Z]"
      - "Applied=False Pending: not in common, own: it is on its way [since 00:00:01Z]"
      - "Enforced=False Pending: not in common, own: it is on its way [since 00:00:01Z]"
    observedGeneration: 1
