# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: one.old.a, accepted: true, hostname: one.example.com, reason: Accepted, source: ListenerSet/a/old}
        - {name: two.new.b, accepted: true, hostname: two.example.com, reason: Accepted, source: ListenerSet/b/new}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: bdd9c0b9, GatewayClass/pilotage: "2c123da5"}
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
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: old, annotations: {pilotage.dev/source: a/old}, namespace: a}
            spec:
              listeners:
                - name: one
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: one.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: new, annotations: {pilotage.dev/source: b/new}, namespace: b}
            spec:
              listeners:
                - name: two
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: two.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        revision: ee5ab2f6
    status:
      attachedListenerSets: 2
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
  ListenerSet/a/old:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: one"
    listeners:
      - name: one
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
  ListenerSet/b/new:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: two"
    listeners:
      - name: two
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: one.old.a, accepted: true, hostname: one.example.com, reason: Accepted, source: ListenerSet/a/old}
        - name: three.old.a
          accepted: false
          hostname: three.example.com
          reason: TooManyListeners
          source: ListenerSet/a/old
        - {name: two.new.b, accepted: true, hostname: two.example.com, reason: Accepted, source: ListenerSet/b/new}
      problems:
        - "error: ListenerSet/a/old: spec.listeners[1]: the gateway has no room for the listener three: its sets have all the listeners that --max-set-listeners allows; use another Gateway"
statuses:
  ListenerSet/a/old:
    conditions:
      - "Accepted=True ListenersNotValid: 1 listener not valid: three [generation 2]"
      - "Programmed=False Pending: not yet served by every cluster: one [generation 2]"
    listeners:
      - name: one
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid [generation 2]"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
          - "Programmed=False Pending: served by 0 of 1 cluster [generation 2]"
          - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
        supportedKinds: [HTTPRoute, GRPCRoute]
      - name: three
        attachedRoutes: 0
        conditions:
          - "Accepted=False TooManyListeners: the gateway has no room for the listener three: its sets have all the listeners that --max-set-listeners allows; use another Gateway [generation 2] [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
          - "Programmed=False Invalid: the gateway has no room for the listener three: its sets have all the listeners that --max-set-listeners allows; use another Gateway [generation 2] [since 00:00:01Z]"
          - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
        supportedKinds: [HTTPRoute, GRPCRoute]
