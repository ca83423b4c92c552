# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      holds: [InvalidPolicy]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/change: "held: InvalidPolicy"}
      problems:
        - "error: TransformPolicy/shop/change: spec.mergePatch: client-side `kubectl apply` has dropped a null from this patch; apply it with --server-side, or write a jsonPatch with `op: remove`"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "1a7606d9"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: "9f12eba2"
      status:
        clusters: [{name: a, since: "2030-01-01T00:00:00Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: TransformPolicy/shop/change: spec.mergePatch: client-side `kubectl apply` has dropped a null from this patch; apply it with --server-side, or write a jsonPatch with `op: remove`"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: TransformPolicy/shop/change: spec.mergePatch: client-side `kubectl apply` has dropped a null from this patch; apply it with --server-side, or write a jsonPatch with `op: remove`"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.mergePatch: client-side `kubectl apply` has dropped a null from this patch; apply it with --server-side, or write a jsonPatch with `op: remove`"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.mergePatch: client-side `kubectl apply` has dropped a null from this patch; apply it with --server-side, or write a jsonPatch with `op: remove`"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.mergePatch: client-side `kubectl apply` has dropped a null from this patch; apply it with --server-side, or write a jsonPatch with `op: remove`"
    controllerName: kuadrant.io/traffic-controller
