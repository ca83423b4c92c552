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
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}]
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
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: ee5ab2f6
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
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
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [InvalidPolicy]
      policies: {PlacementPolicy/shop/rule: "held: InvalidPolicy"}
      problems: ['error: PlacementPolicy/shop/rule: spec.cuont: unknown field "cuont"; did you mean "count"?']
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.cuont: unknown field "cuont"; did you mean "count"? [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
        placementHeld: true
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.cuont: unknown field "cuont"; did you mean "count"? [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - 'Accepted=False Invalid: spec.cuont: unknown field "cuont"; did you mean "count"? [since 00:00:01Z]'
          - 'Enforced=False Held: PlacementPolicy/shop/rule: spec.cuont: unknown field "cuont"; did you mean "count"? [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ['Accepted=False Invalid: spec.cuont: unknown field "cuont"; did you mean "count"? [since 00:00:01Z]']
    controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems: ["error: PlacementPolicy/shop/rule: spec.count: must be a whole number from 0 to 2147483647, not -1"]
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.count: must be a whole number from 0 to 2147483647, not -1 [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.count: must be a whole number from 0 to 2147483647, not -1 [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.count: must be a whole number from 0 to 2147483647, not -1 [generation 2] [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/shop/rule: spec.count: must be a whole number from 0 to 2147483647, not -1 [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.count: must be a whole number from 0 to 2147483647, not -1 [generation 2] [since 00:00:01Z]"
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {problems: ["error: PlacementPolicy/shop/rule: spec.maxPerValue: needs spreadBy"]}
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.maxPerValue: needs spreadBy [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.maxPerValue: needs spreadBy [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.maxPerValue: needs spreadBy [generation 3] [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/shop/rule: spec.maxPerValue: needs spreadBy [generation 3] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=False Invalid: spec.maxPerValue: needs spreadBy [generation 3] [since 00:00:01Z]"]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - 'error: PlacementPolicy/shop/rule: spec.spreadBy: "a b" is not a valid key: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end, after an optional lower-case domain and ''/'''
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.spreadBy: "a b" is not a valid key: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end, after an optional lower-case domain and ''/'' [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.spreadBy: "a b" is not a valid key: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end, after an optional lower-case domain and ''/'' [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - 'Accepted=False Invalid: spec.spreadBy: "a b" is not a valid key: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end, after an optional lower-case domain and ''/'' [generation 4] [since 00:00:01Z]'
          - 'Enforced=False Held: PlacementPolicy/shop/rule: spec.spreadBy: "a b" is not a valid key: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end, after an optional lower-case domain and ''/'' [generation 4] [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - 'Accepted=False Invalid: spec.spreadBy: "a b" is not a valid key: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end, after an optional lower-case domain and ''/'' [generation 4] [since 00:00:01Z]'
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: PlacementPolicy/shop/rule: spec.tolerations[0]: a toleration with no key needs operator: Exists"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.tolerations[0]: a toleration with no key needs operator: Exists [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.tolerations[0]: a toleration with no key needs operator: Exists [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.tolerations[0]: a toleration with no key needs operator: Exists [generation 5] [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/shop/rule: spec.tolerations[0]: a toleration with no key needs operator: Exists [generation 5] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.tolerations[0]: a toleration with no key needs operator: Exists [generation 5] [since 00:00:01Z]"
---
# What step 7 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {problems: ['error: PlacementPolicy/shop/rule: spec.clusterSelector: In on "a" needs values']}
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.clusterSelector: In on "a" needs values [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.clusterSelector: In on "a" needs values [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - 'Accepted=False Invalid: spec.clusterSelector: In on "a" needs values [generation 6] [since 00:00:01Z]'
          - 'Enforced=False Held: PlacementPolicy/shop/rule: spec.clusterSelector: In on "a" needs values [generation 6] [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - 'Accepted=False Invalid: spec.clusterSelector: In on "a" needs values [generation 6] [since 00:00:01Z]'
---
# What step 8 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {problems: ["error: PlacementPolicy/shop/rule: spec.plugin: set cel or plugin, not both"]}
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.plugin: set cel or plugin, not both [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.plugin: set cel or plugin, not both [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.plugin: set cel or plugin, not both [generation 7] [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/shop/rule: spec.plugin: set cel or plugin, not both [generation 7] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=False Invalid: spec.plugin: set cel or plugin, not both [generation 7] [since 00:00:01Z]"]
---
# What step 9 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: PlacementPolicy/shop/rule: spec.namespaceSelector: only a policy in the hub's namespace can have one; remove it"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.namespaceSelector: only a policy in the hub's namespace can have one; remove it [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: PlacementPolicy/shop/rule: spec.namespaceSelector: only a policy in the hub's namespace can have one; remove it [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way"
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.namespaceSelector: only a policy in the hub's namespace can have one; remove it [generation 8] [since 00:00:01Z]"
          - "Enforced=False Held: PlacementPolicy/shop/rule: spec.namespaceSelector: only a policy in the hub's namespace can have one; remove it [generation 8] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.namespaceSelector: only a policy in the hub's namespace can have one; remove it [generation 8] [since 00:00:01Z]"
