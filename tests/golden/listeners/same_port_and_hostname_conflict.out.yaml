# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: one, accepted: false, reason: HostnameConflict}
        - {name: two, accepted: false, reason: HostnameConflict}
      problems:
        - "error: Gateway/shop/web: spec.listeners[1].port: the listener two is on the same port with the same hostname; move or remove one of them"
        - "error: Gateway/shop/web: spec.listeners[2].port: the listener one is on the same port with the same hostname; move or remove one of them"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "920e7477", GatewayClass/pilotage: "2c123da5"}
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
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True ListenersNotValid: 2 listeners not accepted: one, two"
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
        - name: one
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameConflict: the listener two is on the same port with the same hostname; move or remove one of them"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: the listener two is on the same port with the same hostname; move or remove one of them"
            - "Conflicted=True HostnameConflict: the listener two is on the same port with the same hostname; move or remove one of them"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: two
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameConflict: the listener one is on the same port with the same hostname; move or remove one of them"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: the listener one is on the same port with the same hostname; move or remove one of them"
            - "Conflicted=True HostnameConflict: the listener one is on the same port with the same hostname; move or remove one of them"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
