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
  ListenerSet/blog/www:
    conditions:
      - "Accepted=False NotAllowed: the Gateway's spec.allowedListeners does not let in the ListenerSets of this namespace; ask its owner"
      - "Programmed=False NotAllowed: the Gateway's spec.allowedListeners does not let in the ListenerSets of this namespace; ask its owner"
  ListenerSet/shop/own:
    conditions:
      - "Accepted=False NotAllowed: the Gateway's spec.allowedListeners does not let in the ListenerSets of this namespace; ask its owner"
      - "Programmed=False NotAllowed: the Gateway's spec.allowedListeners does not let in the ListenerSets of this namespace; ask its owner"
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - name: own.own.shop
          accepted: true
          hostname: own.example.com
          reason: Accepted
          source: ListenerSet/shop/own
    placement:
      spec:
        rollout:
          name: "7decf9cc"
          cause: "Gateway shop/web was edited, its ListenerSets changed, so spec.allowedListeners was added and ListenerSet shop/own was added"
          edited: [Gateway/shop/web, "ListenerSet/shop/*"]
          revisions: [bbf38652]
          since: "2030-01-01T00:00:01.000Z"
          sources: "77b04063"
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {Gateway/shop/web: "538f9d90", "ListenerSet/shop/*": a6fb6aba}
      status:
        clusters: [{name: a, revision: bbf38652, since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout 7decf9cc began: Gateway shop/web was edited, its ListenerSets changed, so spec.allowedListeners was added and ListenerSet shop/own was added [Gateway/shop/web|spec.allowedListeners||{"namespaces":{"from":"Same"}}] [ListenerSet/shop/own|||{…}]'
          "02": "00:00:01 Revision: the rollout 7decf9cc is complete"
        rollout:
          name: "7decf9cc"
          cause: "Gateway shop/web was edited, its ListenerSets changed, so spec.allowedListeners was added and ListenerSet shop/own was added"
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
              allowedListeners: {namespaces: {from: Same}}
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: own, annotations: {pilotage.dev/source: shop/own}, namespace: shop}
            spec:
              listeners:
                - name: own
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: own.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        previous:
          generation: 1
          lacks: [ListenerSet/shop/own]
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                gatewayClassName: istio
                listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          replacedBy: "7decf9cc"
          revision: ee5ab2f6
        revision: bbf38652
    status:
      attachedListenerSets: 1
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:01Z]"
      listeners:
        - name: http
          attachedRoutes: 0
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 2]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  ListenerSet/shop/own:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners [since 00:00:01Z]"
      - "Programmed=False Pending: not yet served by every cluster: own"
    listeners:
      - name: own
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
          - "Programmed=False Pending: served by 0 of 1 cluster [since 00:00:01Z]"
          - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:01Z]"
        supportedKinds: [HTTPRoute, GRPCRoute]
