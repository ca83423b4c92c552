# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a, b], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec: {clusters: [{name: a}, {name: b}], gatewayClassName: pilotage}
      status:
        clusters: [{name: a, state: Programmed}, {name: b, state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
        programmed: "2/2"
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
      b: the same as a
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
      listeners:
        - name: http
          attachedRoutes: 3
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
