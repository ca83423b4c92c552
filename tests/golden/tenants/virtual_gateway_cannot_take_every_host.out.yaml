# The state after step 1.
gateways:
  pilotage-system/all:
    plan: {added: [a], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/pilotage-system/all: "1a7606d9", GatewayClass/pilotage: "3cf47146"}
      status:
        clusters: [{name: a, revision: "93ca5be2", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    deliveries:
      a:
        delegation: {gatewayClass: pilotage, ingressClass: nginx}
        deliveredSecretsOnly: true
        gateway: {name: all, generation: 1, namespace: pilotage-system}
        names: []
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: all, annotations: {pilotage.dev/source: pilotage-system/all}, namespace: pilotage-system}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: "93ca5be2"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: own, accepted: true, hostname: "*.shop.apps.test", reason: Accepted, zone: apps.test}
        - {name: theirs, accepted: false, hostname: "*.bank.apps.test", reason: HostnameNotPermitted}
        - {name: any, accepted: false, reason: HostnameNotPermitted}
      problems:
        - "error: Gateway/shop/web: spec.listeners[1].hostname: is not delivered to shared clusters: *.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "error: Gateway/shop/web: spec.listeners[2].hostname: is not delivered to shared clusters: a virtual gateway's listener without a hostname covers every tenant's; use a name of your own"
        - "warning: Gateway/shop/web: spec.listeners[1].hostname: gets no DNS record: *.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: ["*.shop.apps.test"]
        names: ["*.shop.apps.test"]
        sources: {Gateway/shop/web: bf0b891a, GatewayClass/pilotage: "3cf47146"}
      status:
        clusters: [{name: a, revision: "90670600", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    deliveries:
      a:
        delegation: {gatewayClass: pilotage, ingressClass: nginx, managedHosts: ["*.shop.apps.test"]}
        deliveredSecretsOnly: true
        gateway: {name: web, generation: 1, namespace: shop}
        names: ["*.shop.apps.test"]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: own
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: "*.shop.apps.test"
                  port: 80
                  protocol: HTTP
        revision: "90670600"
    status:
      conditions:
        - "Accepted=True ListenersNotValid: 2 listeners not accepted: theirs, any"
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
        - name: theirs
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: *.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: *.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False NotPermitted: *.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: any
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: a virtual gateway's listener without a hostname covers every tenant's; use a name of your own"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: a virtual gateway's listener without a hostname covers every tenant's; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways [generation 2]"]}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
subdomains: {shop: shop.apps.test}
zones: {pilotage-system/apps-test: {hostsWithoutRecord: ["*.shop.apps.test"]}}
