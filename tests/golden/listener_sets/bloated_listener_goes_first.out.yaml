# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - name: big.old.blog
          accepted: false
          hostname: big.example.com
          reason: TooManyListeners
          source: ListenerSet/blog/old
        - name: small.young.blog
          accepted: true
          hostname: small.example.com
          reason: Accepted
          source: ListenerSet/blog/young
      problems:
        - "error: ListenerSet/blog/old: spec.listeners[0]: the gateway has no room for the listener big: its sets have all the listeners that --max-set-listeners allows; use another Gateway"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: bdd9c0b9, GatewayClass/pilotage: "2c123da5"}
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
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: young, annotations: {pilotage.dev/source: blog/young}, namespace: blog}
            spec:
              listeners:
                - name: small
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: small.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        revision: ee5ab2f6
    status:
      attachedListenerSets: 1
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
  ListenerSet/blog/old:
    conditions:
      - "Accepted=False ListenersNotValid: 1 listener not valid: big"
      - "Programmed=False ListenersNotValid: 1 listener not valid: big"
    listeners:
      - name: big
        attachedRoutes: 0
        conditions:
          - "Accepted=False TooManyListeners: the gateway has no room for the listener big: its sets have all the listeners that --max-set-listeners allows; use another Gateway"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Invalid: the gateway has no room for the listener big: its sets have all the listeners that --max-set-listeners allows; use another Gateway"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
  ListenerSet/blog/young:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: small"
    listeners:
      - name: small
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
