# The state after step 1.
gateways:
  pilotage-system/all:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: "*.apps.test", reason: Accepted, zone: apps.test}]
      problems:
        - "error: HTTPRoute/shop/every: spec.hostnames: is not delivered to shared clusters: *.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "error: HTTPRoute/shop/theirs: spec.hostnames: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: ["*.apps.test"]
        names: ["*.apps.test"]
        sources: {Gateway/pilotage-system/all: "6e4f1bd7", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "7bf41336", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    deliveries:
      a:
        deliveredSecretsOnly: true
        gateway: {name: all, generation: 1, namespace: pilotage-system}
        names: ["*.apps.test"]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: all, annotations: {pilotage.dev/source: pilotage-system/all}, namespace: pilotage-system}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: All}}
                  hostname: "*.apps.test"
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: own, annotations: {pilotage.dev/source: shop/own}, namespace: shop}
            spec:
              hostnames: [www.shop.apps.test]
              parentRefs: [{kind: Gateway, name: all, group: gateway.networking.k8s.io, namespace: pilotage-system}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "7bf41336"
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
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  HTTPRoute/shop/every:
    parents:
      - conditions:
          - "Accepted=False HostnameNotPermitted: spec.hostnames: is not delivered to shared clusters: *.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: all, group: gateway.networking.k8s.io, namespace: pilotage-system}
  HTTPRoute/shop/own:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=False Pending: served by 0 of 1 cluster; in a: it is on its way"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: all, group: gateway.networking.k8s.io, namespace: pilotage-system}
  HTTPRoute/shop/theirs:
    parents:
      - conditions:
          - "Accepted=False HostnameNotPermitted: spec.hostnames: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: all, group: gateway.networking.k8s.io, namespace: pilotage-system}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
zones: {pilotage-system/apps-test: {hostsWithoutRecord: ["*.apps.test"]}}
