# The state after step 1.
gateways:
  shop/web:
    plan: {added: [lab], listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        clusters: [{name: lab}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1a7606d9", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: lab, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by lab"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; lab: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added lab"}
        programmed: "0/1"
        rejected:
          - {name: eu-1, message: "name is eu-1, not lab", reason: Selector}
          - {name: eu-2, message: "name is eu-2, not lab", reason: Selector}
          - {name: us-1, message: "name is us-1, not lab", reason: Selector}
        rejectedCounts: {Selector: 3}
    deliveries:
      lab:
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
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by lab"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; lab: its data plane has yet to program this revision"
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
mailboxes:
  shop/eu-1: pilotage-f3d0542fb061abd8f491ed0b
  shop/eu-2: pilotage-78e13d29c77a9425df382f41
  shop/lab: pilotage-0d4d0ac2c4a631e62d4c7c54
  shop/us-1: pilotage-c2690ed8452e9d6e0cdde5c4
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: [eu-1, us-1]
      policies:
        PlacementPolicy/pilotage-system/tiers: 'partly enforced: spec.cel.filter: no such key "tier"; 2 clusters neither admitted nor evicted: eu-2, lab'
      problems:
        - 'warning: PlacementPolicy/pilotage-system/tiers: spec.cel.filter: no such key "tier"; 2 clusters neither admitted nor evicted: eu-2, lab'
    placement:
      spec: {clusters: [{name: eu-1}, {name: lab}, {name: us-1}], followed: [PlacementPolicy/pilotage-system/tiers]}
      status:
        clusters:
          - {name: eu-1, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: lab, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: us-1, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; not yet by eu-1, lab, us-1 [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; eu-1: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "01": '00:00:01 Placement: added eu-1, us-1: the Gateway''s selector went from "name=lab" to "name" and PlacementPolicy pilotage-system/tiers began to apply [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]|"name=lab"|"name"] [PlacementPolicy/pilotage-system/tiers]'
        programmed: "0/3"
        rejected:
          - name: eu-2
            message: 'the shared PlacementPolicy tiers fails on it: spec.cel.filter: no such key "tier"'
            reason: Guardrail
        rejectedCounts: {Guardrail: 1, Selector: null}
    deliveries:
      eu-1:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: ee5ab2f6
      lab: the same as eu-1
      us-1: the same as eu-1
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 3 clusters; not yet by eu-1, lab, us-1"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; eu-1: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 3 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  PlacementPolicy/pilotage-system/tiers:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - 'Enforced=True PartiallyEnforced: spec.cel.filter: no such key "tier"; 2 clusters neither admitted nor evicted: eu-2, lab [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
