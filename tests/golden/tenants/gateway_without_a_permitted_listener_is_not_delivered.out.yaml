# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: theirs, accepted: false, hostname: www.bank.apps.test, reason: HostnameNotPermitted}]
      problems:
        - "error: Gateway/shop/web: spec.listeners[0].hostname: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "warning: Gateway/shop/web: spec.listeners[0].hostname: gets no DNS record: www.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: c44275bd, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    status:
      conditions:
        - "Accepted=False ListenersNotValid: 1 listener not accepted: theirs"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: theirs
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: www.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False NotPermitted: www.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
subdomains: {shop: shop.apps.test}
