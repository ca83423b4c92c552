# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c, d, e]
      holds: [BudgetExceeded]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      logs:
        - "TransformPolicy/shop/change: called"
        - "TransformPolicy/shop/change: called"
        - "TransformPolicy/shop/change: called"
      policies: {TransformPolicy/shop/change: "held: BudgetExceeded"}
      problems: ["error: TransformPolicy/shop/change: spec.plugin: the plugin ran out of fuel (on a, b, c, d, e)"]
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}, {name: d}, {name: e}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "1a7606d9"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: "6823d8e9"
      status:
        clusters:
          - {name: a, since: "2030-01-01T00:00:00Z", state: Held}
          - {name: b, since: "2030-01-01T00:00:00Z", state: Held}
          - {name: c, since: "2030-01-01T00:00:00Z", state: Held}
          - {name: d, since: "2030-01-01T00:00:00Z", state: Held}
          - {name: e, since: "2030-01-01T00:00:00Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 5 clusters; not yet by a, b, c, d, e"
          - "Held=True BudgetExceeded: TransformPolicy/shop/change: spec.plugin: the plugin ran out of fuel (on a, b, c, d, e)"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
        history: {"00": "00:00:00 Placement: added a, b, c, d, e"}
        programmed: "0/5"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 5 clusters; not yet by a, b, c, d, e"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True BudgetExceeded: TransformPolicy/shop/change: spec.plugin: the plugin ran out of fuel (on a, b, c, d, e)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 5 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
  shop/d: pilotage-3856e336f5d9a6d50095b235
  shop/e: pilotage-6a4fbcc630fc992cbbb6c36b
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  Plugin/shop/p:
    conditions: ["Ready=True Loaded: policies can call it"]
    controllerName: kuadrant.io/traffic-controller
    digest: "sha256:8f9635d8"
    hooks: [transform]
    size: 1000
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.plugin: the plugin ran out of fuel (on a, b, c, d, e)"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
