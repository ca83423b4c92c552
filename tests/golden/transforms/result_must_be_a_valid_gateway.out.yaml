# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      holds: [InvalidResult]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/change: "held: InvalidResult"}
      problems:
        - 'error: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: metadata.labels.a: "not valid" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a)'
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "1a7606d9"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: abb739bb
      status:
        clusters: [{name: a, since: "2030-01-01T00:00:00Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: metadata.labels.a: "not valid" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a)'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "0/1"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: metadata.labels.a: "not valid" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a)'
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
          - "Accepted=True Accepted: the policy applies to this gateway"
          - 'Enforced=False Held: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: metadata.labels.a: "not valid" is not a valid label value: use up to 63 letters, digits, ''-'', ''_'' and ''.'', with a letter or digit at each end (on a)'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      problems:
        - "error: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: metadata.annotations: must be a map, not a string (on a)"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: metadata.annotations: must be a map, not a string (on a)"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: metadata.annotations: must be a map, not a string (on a)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: metadata.annotations: must be a map, not a string (on a) [generation 2]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[0].port: must be a whole number, not a string (on a)"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[0].port: must be a whole number, not a string (on a)"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[0].port: must be a whole number, not a string (on a)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 3]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[0].port: must be a whole number, not a string (on a) [generation 3]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 3]"]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - 'error: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[0].hostname: "A" is not valid: use a lower-case domain name, which may start with *. (on a)'
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[0].hostname: "A" is not valid: use a lower-case domain name, which may start with *. (on a)'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[0].hostname: "A" is not valid: use a lower-case domain name, which may start with *. (on a)'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 4]"
          - 'Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[0].hostname: "A" is not valid: use a lower-case domain name, which may start with *. (on a) [generation 4]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 4]"]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - 'error: TransformPolicy/shop/change: spec: no listener can be served: spec.listeners[0].protocol: "QUIC" is not one of HTTP, HTTPS, TLS, TCP, UDP (on a)'
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - 'Held=True InvalidResult: TransformPolicy/shop/change: spec: no listener can be served: spec.listeners[0].protocol: "QUIC" is not one of HTTP, HTTPS, TLS, TCP, UDP (on a)'
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - 'Held=True InvalidResult: TransformPolicy/shop/change: spec: no listener can be served: spec.listeners[0].protocol: "QUIC" is not one of HTTP, HTTPS, TLS, TCP, UDP (on a)'
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 5]"
          - 'Enforced=False Held: TransformPolicy/shop/change: spec: no listener can be served: spec.listeners[0].protocol: "QUIC" is not one of HTTP, HTTPS, TLS, TCP, UDP (on a) [generation 5]'
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 5]"]
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.listeners: must not be empty (on a)"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.listeners: must not be empty (on a)"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.listeners: must not be empty (on a)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 6]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.mergePatch: the result is not a valid Gateway: spec.listeners: must not be empty (on a) [generation 6]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 6]"]
---
# What step 7 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[1].name: another listener has this name (on a)"
    placement:
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[1].name: another listener has this name (on a)"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[1].name: another listener has this name (on a)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 7]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: the result is not a valid Gateway: spec.listeners[1].name: another listener has this name (on a) [generation 7]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 7]"]
