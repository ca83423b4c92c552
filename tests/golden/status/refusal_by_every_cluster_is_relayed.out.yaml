# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a, b], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Failed}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Failed}
        conditions:
          - "Ready=False Invalid: served by 0 of 2 clusters; not yet by a, b; a reports: no such pool"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b"}
        programmed: "0/2"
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
      b: the same as a
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=False UnsupportedAddress: a reports: no such pool"
        - "Programmed=False Invalid: served by 0 of 2 clusters; not yet by a, b; a reports: no such pool"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Failed}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=False Invalid: served by 1 of 2 clusters; not yet by a; a reports: no such pool"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way"
        programmed: "1/2"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [since 00:00:01Z]"
        - "Programmed=False Invalid: served by 1 of 2 clusters; not yet by a; a reports: no such pool"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way"
