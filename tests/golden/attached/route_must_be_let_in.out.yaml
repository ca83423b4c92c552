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
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  RateLimitPolicy/blog/limit:
    conditions:
      - "Accepted=False TargetNotFound: its target is no Gateway on the hub, and no HTTPRoute that one lets in"
      - "Applied=False TargetNotFound: its target is no Gateway on the hub, and no HTTPRoute that one lets in"
      - "Enforced=False TargetNotFound: its target is no Gateway on the hub, and no HTTPRoute that one lets in"
    observedGeneration: 1
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null, listeners: [{name: tcp, accepted: true, reason: Accepted}]}
    placement:
      spec:
        rollout:
          name: "324bfecb"
          cause: "Gateway shop/web was edited, so spec.listeners[http] was removed and spec.listeners[tcp] was added"
          edited: [Gateway/shop/web]
          revisions: ["797ca39c"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "64c98d6c"
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {Gateway/shop/web: "09abdde3"}
      status:
        clusters: [{name: a, revision: "797ca39c", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout 324bfecb began: Gateway shop/web was edited, so spec.listeners[http] was removed and spec.listeners[tcp] was added [Gateway/shop/web|spec.listeners[http]|{"allowedRoutes":{"namespaces":{"from":"Same"}},"name":"http","port":80,"prot…] [Gateway/shop/web|spec.listeners[tcp]||{"allowedRoutes":{"namespaces":{"from":"All"}},"name":"tcp","port":22,"protoc…]'
          "02": "00:00:01 Revision: the rollout 324bfecb is complete"
        rollout:
          name: "324bfecb"
          cause: "Gateway shop/web was edited, so spec.listeners[http] was removed and spec.listeners[tcp] was added"
          stage: 0
          stages: 0
          step: Complete
    deliveries:
      a:
        baseline: {listeners: [{name: http, routes: 0}]}
        gateway: {generation: 2}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: tcp, allowedRoutes: {namespaces: {from: All}}, port: 22, protocol: TCP}]
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                gatewayClassName: istio
                listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          replacedBy: "324bfecb"
          revision: ee5ab2f6
        revision: "797ca39c"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:01Z]"
      listeners:
        - name: tcp
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
          supportedKinds: [TCPRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {listeners: [{name: http, accepted: true, reason: Accepted}]}
    placement:
      spec:
        rollout:
          name: ce192ab6
          cause: "Gateway shop/web was edited, so spec.listeners[http] was added and spec.listeners[tcp] was removed"
          revisions: ["0b1a7fa6"]
          since: "2030-01-01T00:00:02.000Z"
          sources: e87d9e5f
          started: "2030-01-01T00:00:02.000Z"
        sources: {Gateway/shop/web: bd45cfd8}
      status:
        clusters: [{name: a, revision: "0b1a7fa6", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 5]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 5]"
          - "RolledOut=True RolledOut: no change is on its way [generation 5] [since 00:00:02Z]"
        history:
          "03": '00:00:02 Revision: the rollout ce192ab6 began: Gateway shop/web was edited, so spec.listeners[http] was added and spec.listeners[tcp] was removed [Gateway/shop/web|spec.listeners[http]||{"allowedRoutes":{"namespaces":{"from":"All"}},"name":"http","port":80,"proto…] [Gateway/shop/web|spec.listeners[tcp]|{"allowedRoutes":{"namespaces":{"from":"All"}},"name":"tcp","port":22,"protoc…]'
          "04": "00:00:02 Revision: the rollout ce192ab6 is complete"
        rollout:
          name: ce192ab6
          cause: "Gateway shop/web was edited, so spec.listeners[http] was added and spec.listeners[tcp] was removed"
    deliveries:
      a:
        baseline: {listeners: [{name: tcp, routes: 0}]}
        gateway: {generation: 3}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: All}}, port: 80, protocol: HTTP}]
          - apiVersion: kuadrant.io/v1
            kind: RateLimitPolicy
            metadata: {name: limit, annotations: {pilotage.dev/source: blog/limit}, namespace: blog}
            spec:
              limits: {all: {rates: [{limit: 10, window: "1m"}]}}
              targetRef: {kind: HTTPRoute, name: api, group: gateway.networking.k8s.io}
        previous:
          generation: 2
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                gatewayClassName: istio
                listeners: [{name: tcp, allowedRoutes: {namespaces: {from: All}}, port: 22, protocol: TCP}]
          replacedBy: ce192ab6
          revision: "797ca39c"
        revision: "0b1a7fa6"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 3]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
        - "Held=False NotHeld: no failure holds a last good result [generation 3]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
        - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:02Z]"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 3] [since 00:00:02Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3] [since 00:00:02Z]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 3] [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 3] [since 00:00:02Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  RateLimitPolicy/blog/limit:
    conditions:
      - "Accepted=True Accepted: it follows its gateway [since 00:00:02Z]"
      - "Applied=False Pending: not in a: it is on its way"
      - "Enforced=False Pending: not in a: it is on its way"
