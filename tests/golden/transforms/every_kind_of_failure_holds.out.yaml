# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/change: enforced}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "1a7606d9"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: "346976b5"
      status:
        clusters: [{name: a, revision: "4673642c", since: "2030-01-01T00:00:00Z", state: Pending}]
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
              gatewayClassName: good
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        revision: "4673642c"
        transformedBy: [shop/change]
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
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  TransformPolicy/shop/change:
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
    plan:
      added: null
      holds: [PolicyFailed]
      policies: {TransformPolicy/shop/change: "held: PolicyFailed"}
      problems:
        - "error: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /kind: the value there is not the one tested for (on a)"
    placement:
      status:
        clusters: [{name: a, revision: "4673642c", since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True PolicyFailed: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /kind: the value there is not the one tested for (on a) [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True PolicyFailed: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /kind: the value there is not the one tested for (on a) [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /kind: the value there is not the one tested for (on a) [generation 2] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [InvalidPolicy]
      policies: {TransformPolicy/shop/change: "held: InvalidPolicy"}
      problems:
        - "error: TransformPolicy/shop/change: spec.cel.mergePatch: unknown variable \"objcet\"; did you mean \"object\"?\n  objcet\n  ^"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: TransformPolicy/shop/change: spec.cel.mergePatch: unknown variable \"objcet\"; did you mean \"object\"?\n  objcet\n  ^ [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: TransformPolicy/shop/change: spec.cel.mergePatch: unknown variable \"objcet\"; did you mean \"object\"?\n  objcet\n  ^ [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec.cel.mergePatch: unknown variable \"objcet\"; did you mean \"object\"?\n  objcet\n  ^ [generation 3] [since 00:00:02Z]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.cel.mergePatch: unknown variable \"objcet\"; did you mean \"object\"?\n  objcet\n  ^ [generation 3] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec.cel.mergePatch: unknown variable \"objcet\"; did you mean \"object\"?\n  objcet\n  ^ [generation 3] [since 00:00:02Z]"
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [InvalidResult]
      policies: {TransformPolicy/shop/change: "held: InvalidResult"}
      problems:
        - "error: TransformPolicy/shop/change: spec.cel.mergePatch: a merge patch must be a map, not a list (on a)"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.cel.mergePatch: a merge patch must be a map, not a list (on a) [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.cel.mergePatch: a merge patch must be a map, not a list (on a) [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 4] [since 00:00:03Z]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.cel.mergePatch: a merge patch must be a map, not a list (on a) [generation 4] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 4] [since 00:00:03Z]"]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems: ["error: TransformPolicy/shop/change: spec.cel.when: the result must be a boolean, not a number (on a)"]
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.cel.when: the result must be a boolean, not a number (on a) [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.cel.when: the result must be a boolean, not a number (on a) [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 5] [since 00:00:03Z]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.cel.when: the result must be a boolean, not a number (on a) [generation 5] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 5] [since 00:00:03Z]"]
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [PolicyFailed]
      policies: {TransformPolicy/shop/change: "held: PolicyFailed"}
      problems: ['error: TransformPolicy/shop/change: spec.cel.mergePatch: no such key "nope" (on a)']
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True PolicyFailed: TransformPolicy/shop/change: spec.cel.mergePatch: no such key "nope" (on a) [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True PolicyFailed: TransformPolicy/shop/change: spec.cel.mergePatch: no such key "nope" (on a) [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 6] [since 00:00:03Z]"
          - 'Enforced=False Held: TransformPolicy/shop/change: spec.cel.mergePatch: no such key "nope" (on a) [generation 6] [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 6] [since 00:00:03Z]"]
---
# What step 7 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [PluginUnavailable]
      policies: {TransformPolicy/shop/change: "held: PluginUnavailable"}
      problems:
        - "error: TransformPolicy/shop/change: spec.plugin.name: the Plugin shop/deleted does not exist; create it (on a)"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True PluginUnavailable: TransformPolicy/shop/change: spec.plugin.name: the Plugin shop/deleted does not exist; create it (on a) [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True PluginUnavailable: TransformPolicy/shop/change: spec.plugin.name: the Plugin shop/deleted does not exist; create it (on a) [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 7] [since 00:00:03Z]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.plugin.name: the Plugin shop/deleted does not exist; create it (on a) [generation 7] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 7] [since 00:00:03Z]"]
---
# What step 8 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [InvalidPolicy]
      policies: {TransformPolicy/shop/change: "held: InvalidPolicy"}
      problems:
        - 'error: TransformPolicy/shop/change: spec.kinds[0]: only Gateway, ListenerSet, HTTPRoute, GRPCRoute, ConfigMap, RateLimitPolicy, AuthPolicy can be transformed, not "Secret"'
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidPolicy: TransformPolicy/shop/change: spec.kinds[0]: only Gateway, ListenerSet, HTTPRoute, GRPCRoute, ConfigMap, RateLimitPolicy, AuthPolicy can be transformed, not "Secret" [since 00:00:01Z]'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidPolicy: TransformPolicy/shop/change: spec.kinds[0]: only Gateway, ListenerSet, HTTPRoute, GRPCRoute, ConfigMap, RateLimitPolicy, AuthPolicy can be transformed, not "Secret" [since 00:00:01Z]'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - 'Accepted=False Invalid: spec.kinds[0]: only Gateway, ListenerSet, HTTPRoute, GRPCRoute, ConfigMap, RateLimitPolicy, AuthPolicy can be transformed, not "Secret" [generation 8] [since 00:00:07Z]'
          - 'Enforced=False Held: TransformPolicy/shop/change: spec.kinds[0]: only Gateway, ListenerSet, HTTPRoute, GRPCRoute, ConfigMap, RateLimitPolicy, AuthPolicy can be transformed, not "Secret" [generation 8] [since 00:00:01Z]'
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - 'Accepted=False Invalid: spec.kinds[0]: only Gateway, ListenerSet, HTTPRoute, GRPCRoute, ConfigMap, RateLimitPolicy, AuthPolicy can be transformed, not "Secret" [generation 8] [since 00:00:07Z]'
---
# What step 9 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems: ["error: TransformPolicy/shop/change: spec: set exactly one of jsonPatch, mergePatch, cel and plugin"]
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidPolicy: TransformPolicy/shop/change: spec: set exactly one of jsonPatch, mergePatch, cel and plugin [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidPolicy: TransformPolicy/shop/change: spec: set exactly one of jsonPatch, mergePatch, cel and plugin [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=False Invalid: spec: set exactly one of jsonPatch, mergePatch, cel and plugin [generation 9] [since 00:00:07Z]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec: set exactly one of jsonPatch, mergePatch, cel and plugin [generation 9] [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions:
      - "Accepted=False Invalid: spec: set exactly one of jsonPatch, mergePatch, cel and plugin [generation 9] [since 00:00:07Z]"
