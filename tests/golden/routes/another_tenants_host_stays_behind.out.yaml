# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      problems:
        - 'error: HTTPRoute/shop/inside: spec.rules: is not delivered to shared clusters, where "api@internal" could be another team''s'
        - "error: HTTPRoute/shop/theirs: spec.hostnames: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "error: HTTPRoute/shop/wide: spec.hostnames: is not delivered to shared clusters: *.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        names: [www.shop.apps.test]
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5", "HTTPRoute/shop/*": "59e9d917"}
      status:
        clusters: [{name: a, revision: "754dec83", since: "2030-01-01T00:00:00Z", state: Programmed}]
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
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: own, annotations: {pilotage.dev/source: shop/own}, namespace: shop}
            spec:
              hostnames: [www.shop.apps.test]
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "754dec83"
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
  HTTPRoute/shop/inside:
    parents:
      - conditions:
          - "Accepted=True Accepted: its parent allows it"
          - 'ResolvedRefs=False RefNotPermitted: spec.rules: is not delivered to shared clusters, where "api@internal" could be another team''s'
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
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
  HTTPRoute/shop/wide:
    parents:
      - conditions:
          - "Accepted=False HostnameNotPermitted: spec.hostnames: is not delivered to shared clusters: *.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
subdomains: {shop: shop.apps.test}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      problems:
        - 'error: HTTPRoute/shop/inside: spec.rules: is not delivered to shared clusters, where "api@internal" could be another team''s'
        - "error: HTTPRoute/shop/own: spec.hostnames: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "error: HTTPRoute/shop/theirs: spec.hostnames: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "error: HTTPRoute/shop/wide: spec.hostnames: is not delivered to shared clusters: *.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
    placement:
      spec: {sources: {"HTTPRoute/shop/*": f625ae70}}
      status:
        clusters: [{name: a, revision: "56e9598a", since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    deliveries: {a: {revision: "56e9598a"}}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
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
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  HTTPRoute/shop/own:
    parents:
      - conditions:
          - "Accepted=False HostnameNotPermitted: spec.hostnames: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own [generation 2] [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong [generation 2]"
          - "Programmed=False Invalid: the clusters keep its last good version [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
