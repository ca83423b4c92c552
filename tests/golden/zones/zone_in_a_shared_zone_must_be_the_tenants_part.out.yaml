# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: x.shop.apps.test, reason: Accepted, zone: shop.apps.test}]
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [x.shop.apps.test]
        sources: {Gateway/shop/web: "51f60bc7", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "9198c349", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: x.shop.apps.test
                  port: 80
                  protocol: HTTP
        revision: "9198c349"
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
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
  ManagedZone/shop/apps-test:
    conditions:
      - "Ready=False Refused: spec.domainName: apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
    recordCount: 0
  ManagedZone/shop/bank-apps-test:
    conditions:
      - "Ready=False Refused: spec.domainName: bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
    recordCount: 0
  ManagedZone/shop/shop-apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: shop.apps.test
    nameServers: [ns.shop.apps.test]
    recordCount: 0
subdomains: {shop: shop.apps.test}
zones:
  pilotage-system/apps-test: {delegations: {shop.apps.test: [ns.shop.apps.test]}}
  shop/shop-apps-test: {hostsWithoutRecord: [x.shop.apps.test]}
