# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted}]
      problems:
        - "error: HTTPRoute/shop/malformed: spec.hostnames: none is a host of the listeners of Gateway/shop/web that it may attach to"
        - 'error: HTTPRoute/shop/malformed: spec.hostnames[0]: "WWW.example.com" is not valid: use a lower-case domain name, which may start with *.'
        - "error: HTTPRoute/shop/mirror: spec.rules[0].filters[0].requestMirror.backendRef: the Service bank/vault is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop"
        - "error: HTTPRoute/shop/no-grant: spec.rules[0].backendRefs[0]: the Service bank/vault is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop"
        - "error: HTTPRoute/shop/no-port: spec.parentRefs[0]: Gateway/shop/web has no valid listener that fits its sectionName and port"
        - "error: HTTPRoute/shop/no-section: spec.parentRefs[0]: Gateway/shop/web has no valid listener that fits its sectionName and port"
        - "error: HTTPRoute/shop/other-host: spec.hostnames: none is a host of the listeners of Gateway/shop/web that it may attach to"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5", "HTTPRoute/shop/*": ae34ace6}
      status:
        clusters: [{name: a, revision: e3fb52c0, since: "2030-01-01T00:00:00Z", state: Programmed}]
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
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: good, annotations: {pilotage.dev/source: shop/good}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: e3fb52c0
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
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  HTTPRoute/blog/stranger:
    parents:
      - conditions:
          - "Accepted=False NotAllowedByListeners: spec.parentRefs[0]: no listener of Gateway/shop/web that it selects allows its kind and namespace; see allowedRoutes there"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/good:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 1 of 1 cluster"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/malformed:
    parents:
      - conditions:
          - "Accepted=False NoMatchingListenerHostname: spec.hostnames: none is a host of the listeners of Gateway/shop/web that it may attach to"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/mirror:
    parents:
      - conditions:
          - "Accepted=True Accepted: its parent allows it"
          - "ResolvedRefs=False RefNotPermitted: spec.rules[0].filters[0].requestMirror.backendRef: the Service bank/vault is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/no-grant:
    parents:
      - conditions:
          - "Accepted=True Accepted: its parent allows it"
          - "ResolvedRefs=False RefNotPermitted: spec.rules[0].backendRefs[0]: the Service bank/vault is in another namespace; add a ReferenceGrant there for HTTPRoutes from shop"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/no-port:
    parents:
      - conditions:
          - "Accepted=False NoMatchingParent: spec.parentRefs[0]: Gateway/shop/web has no valid listener that fits its sectionName and port"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, port: 81}
  HTTPRoute/shop/no-section:
    parents:
      - conditions:
          - "Accepted=False NoMatchingParent: spec.parentRefs[0]: Gateway/shop/web has no valid listener that fits its sectionName and port"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, sectionName: other}
  HTTPRoute/shop/other-host:
    parents:
      - conditions:
          - "Accepted=False NoMatchingListenerHostname: spec.hostnames: none is a host of the listeners of Gateway/shop/web that it may attach to"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
