# The state after step 1.
gateways:
  bank/web:
    plan: {added: [a], listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        names: [www.example.com]
        sources: {Gateway/bank/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: "88763650", since: "2030-01-01T00:00:00Z", state: Pending}]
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
        gateway: {name: web, generation: 1, namespace: bank}
        names: [www.example.com]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: bank/web}, namespace: bank}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: "88763650"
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
          supportedKinds: [HTTPRoute, GRPCRoute]
  shop/web:
    plan:
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted}
      problems:
        - "warning: Gateway/shop/web: is placed nowhere: none of 1 cluster is chosen; `pilotage explain` says why"
    placement:
      spec: {gatewayClassName: pilotage, sources: {Gateway/shop/web: f29c5440, GatewayClass/pilotage: "2c123da5"}}
      status:
        conditions:
          - "Ready=False NoClusters: the gateway is placed nowhere: none of 1 cluster is chosen; `pilotage explain` says why"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        programmed: "0/0"
        rejected: [{name: a, message: "name is a, not none", reason: Selector}]
        rejectedCounts: {Selector: 1}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: the gateway is placed nowhere: none of 1 cluster is chosen; `pilotage explain` says why"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 0 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
        - name: web
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 0 clusters"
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
subdomains: {bank: bank.apps.test, shop: shop.apps.test}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  bank/web: {plan: {added: null}}
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: web, accepted: false, hostname: www.example.com, reason: HostnameNotPermitted}
      problems:
        - "error: Gateway/shop/web: spec.listeners[1].hostname: is not delivered to shared clusters: www.example.com is, or overlaps, a name that another tenant has on the shared clusters; use a name of your own"
    placement:
      spec: {clusters: [{name: a}]}
      status:
        clusters: [{name: a, revision: "4f8a91b8", since: "2030-01-01T00:00:01Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history: {"00": "00:00:01 Placement: added a"}
        programmed: "0/1"
        rejected: null
        rejectedCounts: null
    deliveries:
      a:
        deliveredSecretsOnly: true
        gateway: {name: web, generation: 1, namespace: shop}
        names: []
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: "4f8a91b8"
    status:
      conditions:
        - "Accepted=True ListenersNotValid: 1 listener not accepted: web"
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
        - name: web
          attachedRoutes: 0
          conditions:
            - "Accepted=False HostnameNotPermitted: is not delivered to shared clusters: www.example.com is, or overlaps, a name that another tenant has on the shared clusters; use a name of your own [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Invalid: is not delivered to shared clusters: www.example.com is, or overlaps, a name that another tenant has on the shared clusters; use a name of your own"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
