# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      holds: [InvalidResult, PolicyFailed]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/change: "held: InvalidResult"}
      problems:
        - 'error: TransformPolicy/shop/change: spec.cel.mergePatch: no such key "class" (on c)'
        - 'error: TransformPolicy/shop/change: spec.cel.mergePatch: the result is not a valid Gateway: metadata.labels.class: "Bad!" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a, b)'
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "1a7606d9"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: ece78c38
      status:
        clusters:
          - {name: a, since: "2030-01-01T00:00:00Z", state: Held}
          - {name: b, since: "2030-01-01T00:00:00Z", state: Held}
          - {name: c, since: "2030-01-01T00:00:00Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; not yet by a, b, c"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.cel.mergePatch: the result is not a valid Gateway: metadata.labels.class: \"Bad!\" is not a valid label value: use up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end (on a, b)\nand 1 other failure"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
        history: {"00": "00:00:00 Placement: added a, b, c"}
        programmed: "0/3"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 3 clusters; not yet by a, b, c"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.cel.mergePatch: the result is not a valid Gateway: metadata.labels.class: \"Bad!\" is not a valid label value: use up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end (on a, b)\nand 1 other failure"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 3 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - 'Enforced=False Held: TransformPolicy/shop/change: spec.cel.mergePatch: the result is not a valid Gateway: metadata.labels.class: "Bad!" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a, b)'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
