# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted}
        - name: again.more.shop
          accepted: false
          hostname: www.example.com
          reason: HostnameConflict
          source: ListenerSet/shop/more
        - {name: tcp.more.shop, accepted: false, reason: ProtocolConflict, source: ListenerSet/shop/more}
      problems:
        - "error: ListenerSet/shop/more: spec.listeners[0].port: the listener web of the Gateway web is on the same port with the same hostname, and takes precedence; move or remove this one"
        - "error: ListenerSet/shop/more: spec.listeners[1].port: the listener web of the Gateway web is on the same port with another protocol, and takes precedence; move or remove this one"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1f465410", GatewayClass/pilotage: "2c123da5", "ListenerSet/shop/*": "336f7341"}
      status:
        clusters: [{name: a, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Pending}]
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
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: ccfd72ca
    status:
      attachedListenerSets: 0
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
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
  ListenerSet/shop/more:
    conditions:
      - "Accepted=False ListenersNotValid: 2 listeners not valid: again, tcp"
      - "Programmed=False ListenersNotValid: 2 listeners not valid: again, tcp"
    listeners:
      - name: again
        attachedRoutes: 0
        conditions:
          - "Accepted=False HostnameConflict: the listener web of the Gateway web is on the same port with the same hostname, and takes precedence; move or remove this one"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False HostnameConflict: the listener web of the Gateway web is on the same port with the same hostname, and takes precedence; move or remove this one"
          - "Conflicted=True HostnameConflict: the listener web of the Gateway web is on the same port with the same hostname, and takes precedence; move or remove this one"
        supportedKinds: [HTTPRoute, GRPCRoute]
      - name: tcp
        attachedRoutes: 0
        conditions:
          - "Accepted=False ProtocolConflict: the listener web of the Gateway web is on the same port with another protocol, and takes precedence; move or remove this one"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False ProtocolConflict: the listener web of the Gateway web is on the same port with another protocol, and takes precedence; move or remove this one"
          - "Conflicted=True ProtocolConflict: the listener web of the Gateway web is on the same port with another protocol, and takes precedence; move or remove this one"
        supportedKinds: [TCPRoute]
