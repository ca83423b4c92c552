# The state after step 1.
gateways:
  shop/web:
    plan: {added: [a], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "1/1"
        rejected:
          - {name: b, message: "name is b, not a", reason: Selector}
          - {name: c, message: "name is c, not a", reason: Selector}
          - {name: d, message: "name is d, not a", reason: Selector}
          - {name: e, message: "name is e, not a", reason: Selector}
        rejectedCounts: {Selector: 4}
    deliveries:
      a:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: ee5ab2f6
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
  shop/d: pilotage-3856e336f5d9a6d50095b235
  shop/e: pilotage-6a4fbcc630fc992cbbb6c36b
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [b, c, d, e], removed: [a]}
    placement:
      spec:
        awaited: [b, c, d, e]
        clusters: [{name: b}, {name: c}, {name: d}, {name: e}]
        draining: [a]
        wait: bd207592
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: d, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: e, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 4 clusters; not yet by b, c, d, e; draining a [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "01": '00:00:01 Placement: added b, c, d, e; removed a: the Gateway''s selector went from "name=a" to "name!=a", so a is left out: name is a, which is excluded [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]|"name=a"|"name!=a"]'
        programmed: "0/4"
        rejected: [{name: a, message: "name is a, which is excluded", reason: Selector}]
        rejectedCounts: {Selector: 1}
        waiting:
          name: bd207592
          message: "a waits for b: its data plane has yet to program this revision; c: its data plane has yet to program this revision; d: its data plane has yet to program this revision; and 1 more"
    deliveries: {b: the same as a, c: the same as a, d: the same as a, e: the same as a}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 4 clusters; not yet by b, c, d, e; draining a [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 4 clusters [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
