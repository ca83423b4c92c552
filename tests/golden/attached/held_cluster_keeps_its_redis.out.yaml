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
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}]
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
        revision: ee5ab2f6
        secretCopies: {shop/pilotage-redis: "(Opaque with URL)"}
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
  RateLimitPolicy/shop/limit:
    conditions:
      - "Accepted=True Accepted: it follows its gateway"
      - "Applied=False Pending: not in a: it is on its way"
      - "Enforced=False Pending: not in a: it is on its way"
    observedGeneration: 1
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [PolicyFailed]
      policies: {TransformPolicy/shop/change: "held: PolicyFailed"}
      problems:
        - "error: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a)"
    placement:
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True PolicyFailed: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a) [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True PolicyFailed: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a) [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  RateLimitPolicy/shop/limit:
    conditions:
      - "Accepted=True Accepted: it follows its gateway"
      - "Applied=False Held: not in a: a transform of the gateway fails, so the cluster keeps what it had"
      - "Enforced=False Held: not in a: a transform of the gateway fails, so the cluster keeps what it had"
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a) [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
