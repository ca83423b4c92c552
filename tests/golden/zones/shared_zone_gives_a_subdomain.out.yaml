# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: apex, accepted: true, hostname: shop.apps.test, reason: Accepted}
        - {name: wild, accepted: true, hostname: "*.shop.apps.test", reason: Accepted}
        - {name: theirs, accepted: true, hostname: x.bank.apps.test, reason: Accepted}
        - {name: all, accepted: true, hostname: "*.apps.test", reason: Accepted}
        - {name: near, accepted: true, hostname: xshop.apps.test, reason: Accepted}
      problems:
        - 'warning: Gateway/shop/web: spec.listeners[0].hostname: gets no DNS record: shop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
        - 'warning: Gateway/shop/web: spec.listeners[1].hostname: gets no DNS record: *.shop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
        - 'warning: Gateway/shop/web: spec.listeners[2].hostname: gets no DNS record: x.bank.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
        - 'warning: Gateway/shop/web: spec.listeners[3].hostname: gets no DNS record: *.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
        - 'warning: Gateway/shop/web: spec.listeners[4].hostname: gets no DNS record: xshop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "430cc24b", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "190d0a42", since: "2030-01-01T00:00:00Z", state: Pending}]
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
                - name: apex
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: shop.apps.test
                  port: 80
                  protocol: HTTP
                - name: wild
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: "*.shop.apps.test"
                  port: 80
                  protocol: HTTP
                - name: theirs
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: x.bank.apps.test
                  port: 80
                  protocol: HTTP
                - name: all
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: "*.apps.test"
                  port: 80
                  protocol: HTTP
                - name: near
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: xshop.apps.test
                  port: 80
                  protocol: HTTP
        revision: "190d0a42"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: apex
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - 'DNSReady=False NotPermitted: shop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: wild
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - 'DNSReady=False NotPermitted: *.shop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: theirs
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - 'DNSReady=False NotPermitted: x.bank.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: all
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - 'DNSReady=False NotPermitted: *.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: near
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - 'DNSReady=False NotPermitted: xshop.apps.test is in the shared zone apps.test, for which the Namespace shop needs the label pilotage.dev/tenant: "true"'
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      listeners:
        - {name: apex, accepted: true, hostname: shop.apps.test, reason: Accepted, zone: apps.test}
        - {name: wild, accepted: true, hostname: "*.shop.apps.test", reason: Accepted, zone: apps.test}
        - {name: theirs, accepted: true, hostname: x.bank.apps.test, reason: Accepted}
        - {name: all, accepted: true, hostname: "*.apps.test", reason: Accepted}
        - {name: near, accepted: true, hostname: xshop.apps.test, reason: Accepted}
      problems:
        - "warning: Gateway/shop/web: spec.listeners[2].hostname: gets no DNS record: x.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
        - "warning: Gateway/shop/web: spec.listeners[3].hostname: gets no DNS record: *.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
        - "warning: Gateway/shop/web: spec.listeners[4].hostname: gets no DNS record: xshop.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
    placement:
      spec: {hosts: ["*.shop.apps.test", shop.apps.test]}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    status:
      listeners:
        - name: apex
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: wild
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
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False NotPermitted: x.bank.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: all
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False NotPermitted: *.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: near
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False NotPermitted: xshop.apps.test is in the shared zone apps.test, of which this tenant owns only shop.apps.test and what is below it"
          supportedKinds: [HTTPRoute, GRPCRoute]
subdomains: {shop: shop.apps.test}
zones: {pilotage-system/apps-test: {hostsWithoutRecord: ["*.shop.apps.test", shop.apps.test]}}
