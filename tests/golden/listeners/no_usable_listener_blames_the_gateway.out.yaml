# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      holds: [InvalidGateway]
      listeners: [{name: http, accepted: false, reason: UnsupportedProtocol}]
      policies: {TransformPolicy/shop/change: enforced}
      problems:
        - 'error: Gateway/shop/web: spec: no listener can be served: spec.listeners[0].protocol: "GOPHER" is not one of HTTP, HTTPS, TLS, TCP, UDP (on a)'
        - 'error: Gateway/shop/web: spec.listeners[0].protocol: "GOPHER" is not one of HTTP, HTTPS, TLS, TCP, UDP'
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: ec4c7ae4, GatewayClass/pilotage: "2c123da5", TransformPolicy/shop/change: d5244ea2}
      status:
        clusters: [{name: a, since: "2030-01-01T00:00:00Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidGateway: Gateway/shop/web: spec: no listener can be served: spec.listeners[0].protocol: "GOPHER" is not one of HTTP, HTTPS, TLS, TCP, UDP (on a)'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    status:
      conditions:
        - "Accepted=False ListenersNotValid: 1 listener not accepted: http"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidGateway: Gateway/shop/web: spec: no listener can be served: spec.listeners[0].protocol: "GOPHER" is not one of HTTP, HTTPS, TLS, TCP, UDP (on a)'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - 'Accepted=False UnsupportedProtocol: "GOPHER" is not one of HTTP, HTTPS, TLS, TCP, UDP'
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - 'Programmed=False Invalid: "GOPHER" is not one of HTTP, HTTPS, TLS, TCP, UDP'
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: []
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
