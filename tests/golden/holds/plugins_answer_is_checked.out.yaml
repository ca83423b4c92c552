# The state after step 1.
gateways:
  shop/web:
    plan:
      holds: [InvalidResult]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {PlacementPolicy/shop/rule: "held: InvalidResult"}
      problems: ["error: PlacementPolicy/shop/rule: spec.plugin: the plugin chose the cluster with index 0, twice"]
    placement:
      spec: {gatewayClassName: pilotage, sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}}
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidResult: PlacementPolicy/shop/rule: spec.plugin: the plugin chose the cluster with index 0, twice"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
        programmed: "0/0"
        rejected:
          - {name: a, message: "the placement is held, and there is no earlier decision", reason: Held}
          - {name: b, message: "name is b, not a", reason: Selector}
        rejectedCounts: {Held: 1, Selector: 1}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: PlacementPolicy/shop/rule: spec.plugin: the plugin chose the cluster with index 0, twice"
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
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False Held: PlacementPolicy/shop/rule: spec.plugin: the plugin chose the cluster with index 0, twice"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
  Plugin/shop/p:
    conditions: ["Ready=True Loaded: policies can call it"]
    controllerName: kuadrant.io/traffic-controller
    digest: "sha256:31f9c4fa"
    hooks: [placement]
    size: 1000
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: PlacementPolicy/shop/rule: spec.plugin: the plugin chose the cluster with index 1, which is no candidate"
    placement:
      status:
        conditions:
          - "Ready=False NoClusters: no cluster is chosen, and the placement is held"
          - "Held=True InvalidResult: PlacementPolicy/shop/rule: spec.plugin: the plugin chose the cluster with index 1, which is no candidate"
          - "Available=False ServedNowhere: it is served nowhere"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: no cluster is chosen, and the placement is held"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: PlacementPolicy/shop/rule: spec.plugin: the plugin chose the cluster with index 1, which is no candidate"
        - "Available=False ServedNowhere: it is served nowhere"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False Held: PlacementPolicy/shop/rule: spec.plugin: the plugin chose the cluster with index 1, which is no candidate"
        controllerName: kuadrant.io/traffic-controller
  Plugin/shop/p: {digest: "sha256:bb638b2f"}
