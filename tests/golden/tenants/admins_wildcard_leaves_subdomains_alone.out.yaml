# The state after step 1.
gateways:
  pilotage-system/all:
    plan:
      added: [a]
      listeners: [{name: all, accepted: true, hostname: "*.apps.test", reason: Accepted, zone: apps.test}]
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: ["*.apps.test"]
        names: ["*.apps.test"]
        sources: {Gateway/pilotage-system/all: da09389c, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "4fafe45a", since: "2030-01-01T00:00:00Z", state: Pending}]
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
                - name: all
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: "*.apps.test"
                  port: 80
                  protocol: HTTP
        revision: "4fafe45a"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: all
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
  ManagedZone/pilotage-system/apps-test:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: apps.test
    nameServers: [ns.apps.test]
    recordCount: 0
zones: {pilotage-system/apps-test: {hostsWithoutRecord: ["*.apps.test"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.shop.apps.test, reason: Accepted, zone: apps.test}]
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [www.shop.apps.test]
        names: [www.shop.apps.test]
        sources: {Gateway/shop/web: a96050c8, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: c210ce06, since: "2030-01-01T00:00:01Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
        history: {"00": "00:00:01 Placement: added a"}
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
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.shop.apps.test
                  port: 80
                  protocol: HTTP
        revision: c210ce06
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [since 00:00:01Z]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:01Z]"
            - "DNSReady=False Pending: DNS waits for a cluster to serve it at an address [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
subdomains: {shop: shop.apps.test}
zones: {pilotage-system/apps-test: {hostsWithoutRecord: ["*.apps.test", www.shop.apps.test]}}
