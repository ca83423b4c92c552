# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/shop/gpus: enforced}
    placement:
      spec:
        clusters: [{name: a}]
        decidedBy: {generation: 1, policy: gpus}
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
          - {name: b, message: "region is us, not eu", reason: Selector}
          - {name: c, message: "region is not set, and must be eu", reason: Selector}
        rejectedCounts: {Selector: 2}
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
statuses:
  ClusterProfile/bank/c: {properties: [{name: gpus, value: "4"}]}
  ClusterProfile/shop/a: {properties: [{name: gpus, value: "4"}]}
  ClusterProfile/shop/b: {properties: [{name: gpus, value: "4"}]}
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  PlacementPolicy/shop/gpus:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [b], removed: [a]}
    placement:
      spec: {clusters: [{name: b}], departures: [{cluster: a, times: ["2030-01-01T00:00:01Z"]}]}
      status:
        clusters: [{name: b, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 3] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
        history:
          "01": '00:00:01 Placement: added b; removed a: a''s property gpus went from "4" to "0" and b''s label region went from "us" to "eu", so a is left out: the filter is false [Cluster/a|properties.gpus|"4"|"0"] [Cluster/b|metadata.labels.region|"us"|"eu"]'
        rejected:
          - {name: a, message: the filter is false, reason: Filter}
          - {name: c, message: "region is not set, and must be eu", reason: Selector}
        rejectedCounts: {Filter: 1, Selector: 1}
    deliveries:
      a: null
      b:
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
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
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
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
removed: ["the Delivery of shop/web to a: Moved"]
statuses: {ClusterProfile/shop/a: {properties: [{name: gpus, value: "0"}]}}
