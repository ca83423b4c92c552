# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: own, accepted: true, hostname: a.shop.apps.test, reason: Accepted, zone: apps.test}
        - {name: other, accepted: false, hostname: in-no-zone.example.com, reason: HostnameNotPermitted}
      policies: {TransformPolicy/shop/change: enforced}
      problems:
        - "error: Gateway/shop/web: spec.listeners[1].hostname: is not delivered to shared clusters: x.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "warning: Gateway/shop/web: spec.listeners: after its transforms, the listener added: is not delivered to shared clusters: y.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [a.shop.apps.test]
        names: [a.shop.apps.test]
        sources:
          Gateway/shop/web: "48d9f27b"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: f510fde9
      status:
        clusters: [{name: a, revision: ae2c851e, since: "2030-01-01T00:00:00Z", state: Pending}]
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
        gateway: {name: web, generation: 1, namespace: shop}
        names: [a.shop.apps.test]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: own
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: a.shop.apps.test
                  port: 80
                  protocol: HTTP
        revision: ae2c851e
        transformedBy: [shop/change]
    status:
      conditions:
        - "Accepted=True ListenersNotValid: 1 listener not accepted: other"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: own
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: other
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: x.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: x.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
subdomains: {shop: shop.apps.test}
zones: {pilotage-system/apps-test: {hostsWithoutRecord: [a.shop.apps.test]}}
