# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: bd45cfd8, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "0b1a7fa6", since: "2030-01-01T00:00:00Z", state: Programmed}]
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
              listeners: [{name: http, allowedRoutes: {namespaces: {from: All}}, port: 80, protocol: HTTP}]
          - apiVersion: kuadrant.io/v1
            kind: AuthPolicy
            metadata: {name: auth, annotations: {pilotage.dev/source: blog/auth}, namespace: blog}
            spec: {targetRef: {kind: HTTPRoute, name: api, group: gateway.networking.k8s.io}}
        revision: "0b1a7fa6"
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
  AuthPolicy/blog/auth:
    conditions:
      - "Accepted=True Accepted: it follows its gateway"
      - "Applied=True Applied: applied in a"
      - "Enforced=True Enforced: enforced in a"
    observedGeneration: 1
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      problems:
        - "error: AuthPolicy/blog/auth: spec: a gateway's attached policies can have 1000 bytes together, an eighth of --max-delivery-bytes, and those of one other namespace a quarter of that"
statuses:
  AuthPolicy/blog/auth:
    conditions:
      - "Accepted=False LimitExceeded: a gateway's attached policies can have 1000 bytes together, an eighth of --max-delivery-bytes, and those of one other namespace a quarter of that [generation 2] [since 00:00:01Z]"
      - "Applied=False LimitExceeded: a gateway's attached policies can have 1000 bytes together, an eighth of --max-delivery-bytes, and those of one other namespace a quarter of that [generation 2] [since 00:00:01Z]"
      - "Enforced=False LimitExceeded: a gateway's attached policies can have 1000 bytes together, an eighth of --max-delivery-bytes, and those of one other namespace a quarter of that [generation 2] [since 00:00:01Z]"
    observedGeneration: 2
