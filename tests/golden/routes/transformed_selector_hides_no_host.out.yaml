# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/mesh: enforced}
      problems:
        - "error: HTTPRoute/shop/theirs: spec.hostnames: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        names: [www.shop.apps.test]
        sources:
          Gateway/shop/web: "1a7606d9"
          GatewayClass/pilotage: "2c123da5"
          "HTTPRoute/shop/*": "3779d231"
          TransformPolicy/shop/mesh: "21a36b1a"
      status:
        clusters: [{name: a, revision: c3f93c4c, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "1/1"
    deliveries:
      a:
        deliveredSecretsOnly: true
        gateway: {name: web, generation: 1, namespace: shop}
        names: [www.shop.apps.test]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: http
                  allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {mesh: "yes"}}}}
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: own, annotations: {pilotage.dev/source: shop/own}, namespace: shop}
            spec:
              hostnames: [www.shop.apps.test]
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: c3f93c4c
        transformedBy: [shop/mesh]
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
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  HTTPRoute/shop/own:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 1 of 1 cluster"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/theirs:
    parents:
      - conditions:
          - "Accepted=False HostnameNotPermitted: spec.hostnames: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
  TransformPolicy/shop/mesh:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
subdomains: {shop: shop.apps.test}
