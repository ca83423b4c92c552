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
            metadata: {name: second, annotations: {pilotage.dev/source: shop/second}, namespace: shop}
            spec:
              limits: {all: {rates: [{limit: 10, window: "1m"}]}}
              targetRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io}
        revision: ee5ab2f6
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
  RateLimitPolicy/shop/second:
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
      problems:
        - "error: RateLimitPolicy/shop/first: spec: a gateway's attached policies can have 400 bytes together, an eighth of --max-delivery-bytes, and those of one other namespace a quarter of that"
statuses:
  RateLimitPolicy/shop/first:
    conditions:
      - "Accepted=False LimitExceeded: a gateway's attached policies can have 400 bytes together, an eighth of --max-delivery-bytes, and those of one other namespace a quarter of that [since 00:00:01Z]"
      - "Applied=False LimitExceeded: a gateway's attached policies can have 400 bytes together, an eighth of --max-delivery-bytes, and those of one other namespace a quarter of that [since 00:00:01Z]"
      - "Enforced=False LimitExceeded: a gateway's attached policies can have 400 bytes together, an eighth of --max-delivery-bytes, and those of one other namespace a quarter of that [since 00:00:01Z]"
    observedGeneration: 1
