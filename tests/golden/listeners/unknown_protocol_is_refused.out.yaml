# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: typo, accepted: false, reason: UnsupportedProtocol}
        - {name: quic, accepted: true, reason: Accepted}
        - {name: hbone, accepted: true, reason: Accepted}
      problems:
        - 'error: Gateway/shop/web: spec.listeners[0].protocol: "http" is not one of HTTP, HTTPS, TLS, TCP, UDP; did you mean "HTTP"?'
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "36b86950", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "400061b6", since: "2030-01-01T00:00:00Z", state: Pending}]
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
                - {name: quic, allowedRoutes: {namespaces: {from: Same}}, port: 82, protocol: example.com/quic}
                - {name: hbone, allowedRoutes: {namespaces: {from: Same}}, port: 15008, protocol: HBONE}
        revision: "400061b6"
    status:
      conditions:
        - "Accepted=True ListenersNotValid: 1 listener not accepted: typo"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: typo
          attachedRoutes: 0
          conditions:
            - 'Accepted=False UnsupportedProtocol: "http" is not one of HTTP, HTTPS, TLS, TCP, UDP; did you mean "HTTP"?'
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - 'Programmed=False Invalid: "http" is not one of HTTP, HTTPS, TLS, TCP, UDP; did you mean "HTTP"?'
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: []
        - name: quic
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: []
        - name: hbone
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: []
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
