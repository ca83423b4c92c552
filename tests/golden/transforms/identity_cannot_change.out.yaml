# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      holds: [InvalidResult]
      listeners: [{name: http, accepted: true, reason: Accepted}]
      policies: {TransformPolicy/shop/change: "held: InvalidResult"}
      problems: ["error: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /apiVersion (on b)"]
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        gatewayClassName: pilotage
        sources:
          Gateway/shop/web: "1a7606d9"
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: "281732dd"
      status:
        clusters:
          - {name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:00Z", state: Pending}
          - {name: b, since: "2030-01-01T00:00:00Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /apiVersion (on b)"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster"
        history: {"00": "00:00:00 Placement: added a, b"}
        programmed: "0/2"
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
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /apiVersion (on b)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /apiVersion (on b)"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      problems: ["error: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /kind (on b)"]
    placement:
      spec: {sources: {TransformPolicy/shop/change: a221270a}}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 2]"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /kind (on b) [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 2]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /kind (on b)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /kind (on b) [generation 2]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems: ["error: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /metadata/name (on b)"]
    placement:
      spec: {sources: {TransformPolicy/shop/change: d4163909}}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 3]"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /metadata/name (on b) [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 3]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /metadata/name (on b)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 3]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /metadata/name (on b) [generation 3]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 3]"]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems:
        - "error: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /metadata/namespace (on b)"
    placement:
      spec: {sources: {TransformPolicy/shop/change: "73a97bcf"}}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 4]"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /metadata/namespace (on b) [generation 4]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 4]"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 4]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /metadata/namespace (on b)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 4]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /metadata/namespace (on b) [generation 4]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 4]"]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      problems: ["error: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /apiVersion (on b)"]
    placement:
      spec: {sources: {TransformPolicy/shop/change: eda791bf}}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b [generation 5]"
          - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /apiVersion (on b) [generation 5]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 5]"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 5]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True InvalidResult: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /apiVersion (on b)"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster"
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 5]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: a transform may not change /apiVersion (on b) [generation 5]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 5]"]
