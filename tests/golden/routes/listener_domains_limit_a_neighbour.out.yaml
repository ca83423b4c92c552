# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, reason: Accepted}]
      problems:
        - "error: HTTPRoute/blog/every: spec.hostnames: the Gateway's owner lets this namespace claim only hostnames within blog.example.com (pilotage.dev/listener-domains)"
        - "error: HTTPRoute/blog/theirs: spec.hostnames: the Gateway's owner lets this namespace claim only hostnames within blog.example.com (pilotage.dev/listener-domains)"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "6ccb8eef", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "7a7d0726", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              listeners: [{name: web, allowedRoutes: {namespaces: {from: All}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: own, annotations: {pilotage.dev/source: blog/own}, namespace: blog}
            spec:
              hostnames: [blog.example.com]
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "7a7d0726"
    status:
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
  HTTPRoute/blog/every:
    parents:
      - conditions:
          - "Accepted=False HostnameNotPermitted: spec.hostnames: the Gateway's owner lets this namespace claim only hostnames within blog.example.com (pilotage.dev/listener-domains)"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/blog/own:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=False Pending: served by 0 of 1 cluster; in a: it is on its way"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/blog/theirs:
    parents:
      - conditions:
          - "Accepted=False HostnameNotPermitted: spec.hostnames: the Gateway's owner lets this namespace claim only hostnames within blog.example.com (pilotage.dev/listener-domains)"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
