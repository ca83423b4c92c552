# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec: {clusters: [{name: a}], gatewayClassName: pilotage}
      status:
        clusters: [{name: a, state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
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
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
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
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    placement:
      status:
        clusters: [{name: a, state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served [since 00:00:01Z]"
        programmed: "1/1"
    deliveries:
      a:
        gateway: {generation: 2}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 81, protocol: HTTP}]
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2] [since 00:00:01Z]"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
