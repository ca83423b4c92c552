# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, mine]
      listeners:
        - {name: own, accepted: true, hostname: www.shop.apps.test, reason: Accepted, zone: apps.test}
        - {name: theirs, accepted: true, hostname: www.bank.apps.test, reason: Accepted}
      problems:
        - "warning: Gateway/shop/web: spec.listeners[1].hostname: gets no DNS record: www.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
        - "warning: Gateway/shop/web: spec.listeners[1].hostname: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
    placement:
      spec:
        clusters: [{name: a}, {name: mine}]
        gatewayClassName: pilotage
        hosts: [www.shop.apps.test]
        names: [www.shop.apps.test]
        sources: {Gateway/shop/web: "95bc9689", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, revision: f9ba66a5, since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: mine, revision: f9ba66a5, since: "2030-01-01T00:00:00Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, mine"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, mine"}
        programmed: "0/2"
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
                - name: own
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.shop.apps.test
                  port: 80
                  protocol: HTTP
        revision: f9ba66a5
      mine:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: own
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.shop.apps.test
                  port: 80
                  protocol: HTTP
                - name: theirs
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.bank.apps.test
                  port: 80
                  protocol: HTTP
        revision: f9ba66a5
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, mine"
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
            - "Programmed=False Pending: served by 0 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: theirs
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False NotPermitted: www.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b, shop/mine: pilotage-5a90b7065c18bd544397505d}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
subdomains: {shop: shop.apps.test}
zones: {pilotage-system/apps-test: {hostsWithoutRecord: [www.shop.apps.test]}}
