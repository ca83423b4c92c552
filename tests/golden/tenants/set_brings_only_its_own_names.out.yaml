# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: own, accepted: true, hostname: a.shop.apps.test, reason: Accepted, zone: apps.test}
        - name: web.set.bank
          accepted: true
          hostname: guest.bank.apps.test
          reason: Accepted
          source: ListenerSet/bank/set
        - name: web.set.shop
          accepted: false
          hostname: stolen.bank.apps.test
          reason: HostnameNotPermitted
          source: ListenerSet/shop/set
      problems:
        - "error: ListenerSet/shop/set: spec.listeners[0].hostname: is not delivered to shared clusters: stolen.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
        - "warning: ListenerSet/bank/set: spec.listeners[0].hostname: gets no DNS record: guest.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
        - "warning: ListenerSet/shop/set: spec.listeners[0].hostname: gets no DNS record: stolen.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [a.shop.apps.test]
        names: [a.shop.apps.test, guest.bank.apps.test]
        sources: {Gateway/shop/web: eb647c2c, GatewayClass/pilotage: "2c123da5", "ListenerSet/shop/*": "602fcf1a"}
      status:
        clusters: [{name: a, revision: "8e7896a6", since: "2030-01-01T00:00:00Z", state: Pending}]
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
        names: [a.shop.apps.test, guest.bank.apps.test]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners:
                - name: own
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: a.shop.apps.test
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: set, annotations: {pilotage.dev/source: bank/set}, namespace: bank}
            spec:
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: guest.bank.apps.test
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        revision: "8e7896a6"
    status:
      attachedListenerSets: 1
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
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
mailboxes: {pilotage-system/a: pilotage-37473320400043739a87de5b}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ListenerSet/bank/set:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: web"
    listeners:
      - name: web
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
          - "DNSReady=False NotPermitted: the Gateway's owner can see the detail"
        supportedKinds: [HTTPRoute, GRPCRoute]
  ListenerSet/shop/set:
    conditions:
      - "Accepted=False ListenersNotValid: 1 listener not valid: web"
      - "Programmed=False ListenersNotValid: 1 listener not valid: web"
    listeners:
      - name: web
        attachedRoutes: 0
        conditions:
          - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: stolen.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Invalid: is not delivered to shared clusters: stolen.bank.apps.test is in, or covers, a zone, subdomain or grant that is not this tenant's; use a name of your own"
          - "Conflicted=False NoConflicts: no other listener is in its way"
          - "DNSReady=False NotPermitted: stolen.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
        supportedKinds: [HTTPRoute, GRPCRoute]
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
subdomains: {shop: shop.apps.test}
zones: {pilotage-system/apps-test: {hostsWithoutRecord: [a.shop.apps.test]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    placement:
      spec:
        rollout:
          name: a1413cab
          cause: "the parameters of GatewayClass pilotage were edited, so spec.allowedListeners was removed and spec.listeners[web.set.bank] was added and ListenerSet bank/set was removed"
          edited: [GatewayClass/pilotage]
          revisions: ["4b190d3e"]
          since: "2030-01-01T00:00:01.000Z"
          sources: df75c24d
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {GatewayClass/pilotage: d1304530}
      status:
        clusters: [{name: a, revision: "4b190d3e", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout a1413cab began: the parameters of GatewayClass pilotage were edited, so spec.allowedListeners was removed and spec.listeners[web.set.bank] was added and ListenerSet bank/set was removed [GatewayClass/pilotage] [Gateway/shop/web|spec.allowedListeners|{"namespaces":{"from":"All"}}] [Gateway/shop/web|spec.listeners[web.set.bank]||{"allowedRoutes":{"namespaces":{"from":"Selector","selector":{"matchLabels":{…] [ListenerSet/bank/set||{…}]'
          "02": "00:00:01 Revision: the rollout a1413cab is complete"
        rollout:
          name: a1413cab
          cause: "the parameters of GatewayClass pilotage were edited, so spec.allowedListeners was removed and spec.listeners[web.set.bank] was added and ListenerSet bank/set was removed"
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline:
          listeners:
            - {name: own, hostname: a.shop.apps.test, routes: 0}
            - {name: web.set.bank, hostname: guest.bank.apps.test}
        mergedSets: [bank/set]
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
                - name: web.set.bank
                  allowedRoutes:
                    namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: bank}}}
                  hostname: guest.bank.apps.test
                  port: 80
                  protocol: HTTP
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                allowedListeners: {namespaces: {from: All}}
                gatewayClassName: istio
                listeners:
                  - name: own
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: a.shop.apps.test
                    port: 80
                    protocol: HTTP
            - apiVersion: gateway.networking.k8s.io/v1
              kind: ListenerSet
              metadata: {name: set, annotations: {pilotage.dev/source: bank/set}, namespace: bank}
              spec:
                listeners:
                  - name: web
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: guest.bank.apps.test
                    port: 80
                    protocol: HTTP
                parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
          replacedBy: a1413cab
          revision: "8e7896a6"
        revision: "4b190d3e"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways [generation 2]"]}
