# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: own, accepted: true, hostname: www.shop.apps.test, reason: Accepted, zone: apps.test}
        - {name: zone, accepted: false, hostname: www.eu.bank.net, reason: HostnameNotPermitted}
        - {name: over-zone, accepted: false, hostname: "*.bank.net", reason: HostnameNotPermitted}
        - {name: grant, accepted: false, hostname: eu.mint.org, reason: HostnameNotPermitted}
        - {name: over-grant, accepted: false, hostname: "*.mint.org", reason: HostnameNotPermitted}
      problems:
        - "error: Gateway/shop/web: spec.listeners[1].hostname: is not delivered to shared clusters: www.eu.bank.net is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "error: Gateway/shop/web: spec.listeners[2].hostname: is not delivered to shared clusters: *.bank.net is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "error: Gateway/shop/web: spec.listeners[3].hostname: is not delivered to shared clusters: eu.mint.org is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "error: Gateway/shop/web: spec.listeners[4].hostname: is not delivered to shared clusters: *.mint.org is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [www.shop.apps.test]
        names: [www.shop.apps.test]
        sources: {Gateway/shop/web: "68619dd7", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: dd262599, since: "2030-01-01T00:00:00Z", state: Pending}]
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
        revision: dd262599
    status:
      conditions:
        - "Accepted=True ListenersNotValid: 4 listeners not accepted: zone, over-zone, grant, over-grant"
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
        - name: zone
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: www.eu.bank.net is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: www.eu.bank.net is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: over-zone
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: *.bank.net is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: *.bank.net is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: grant
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: eu.mint.org is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: eu.mint.org is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: over-grant
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: *.mint.org is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: *.mint.org is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/bank/eu-bank-net:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: eu.bank.net
    nameServers: [ns.eu.bank.net]
    recordCount: 0
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
subdomains: {shop: shop.apps.test}
zones: {pilotage-system/apps-test: {hostsWithoutRecord: [www.shop.apps.test]}}
