# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - name: secure.own.shop
          accepted: true
          hostname: www.example.com
          reason: RefNotPermitted
          source: ListenerSet/shop/own
      problems:
        - "warning: ListenerSet/shop/own: spec.listeners[0].tls.certificateRefs[0]: the Secret vault/tls is in another namespace; add a ReferenceGrant there for ListenerSets from shop"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: bdd9c0b9, GatewayClass/pilotage: "2c123da5", "ListenerSet/shop/*": a6fb6aba}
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
        revision: ee5ab2f6
    status:
      attachedListenerSets: 0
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
  ListenerSet/shop/own:
    conditions:
      - "Accepted=False ListenersNotValid: 1 listener not valid: secure"
      - "Programmed=False ListenersNotValid: 1 listener not valid: secure"
    listeners:
      - name: secure
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=False RefNotPermitted: the Secret vault/tls is in another namespace; add a ReferenceGrant there for ListenerSets from shop"
          - "Programmed=False Invalid: the Secret vault/tls is in another namespace; add a ReferenceGrant there for ListenerSets from shop"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      expires: "2035-01-01T00:00:00Z"
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - name: secure.own.shop
          accepted: true
          certificate: {dnsNames: [www.example.com], secret: tls}
          hostname: www.example.com
          reason: Accepted
          source: ListenerSet/shop/own
      problems: null
    placement:
      spec:
        keys:
          - {hostname: www.example.com, listener: secure.own.shop, notAfter: "2035-01-01T00:00:00Z", secret: vault/tls}
        rollout:
          name: "66072d32"
          cause: ListenerSet shop/own was added
          revisions: ["88df934e"]
          since: "2030-01-01T00:00:01.000Z"
          sources: dc0e4226
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        secrets: [vault/tls]
      status:
        clusters: [{name: a, revision: "88df934e", since: "2030-01-01T00:00:00Z", state: Pending}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 4]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4] [since 00:00:01Z]"
        history:
          "01": "00:00:01 Revision: the rollout 66072d32 began: ListenerSet shop/own was added [ListenerSet/shop/own|||{…}]"
          "02": "00:00:01 Revision: the rollout 66072d32 is complete"
        rollout: {name: "66072d32", cause: ListenerSet shop/own was added, stage: 0, stages: 0, step: Complete}
    deliveries:
      a:
        baseline: {listeners: [{name: http, routes: 0}]}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: vault/tls}, namespace: vault}
            type: kubernetes.io/tls
          - apiVersion: gateway.networking.k8s.io/v1beta1
            kind: ReferenceGrant
            metadata:
              name: pilotage-5fded07139b039a32ff6f03e4d45e6bf
              annotations: {pilotage.dev/source: shop/own}
              namespace: vault
            spec:
              from: [{kind: ListenerSet, group: gateway.networking.k8s.io, namespace: shop}]
              to: [{kind: Secret, name: tls, group: ""}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: own, annotations: {pilotage.dev/source: shop/own}, namespace: shop}
            spec:
              listeners:
                - name: secure
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: "", namespace: vault}], mode: Terminate}
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        previous:
          generation: 1
          lacks:
            - Secret/vault/tls
            - ReferenceGrant/vault/pilotage-5fded07139b039a32ff6f03e4d45e6bf
            - ListenerSet/shop/own
          objects: []
          replacedBy: "66072d32"
          revision: ee5ab2f6
        revision: "88df934e"
        secretCopies: {vault/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
    status:
      attachedListenerSets: 1
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
statuses:
  ListenerSet/shop/own:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners [since 00:00:01Z]"
      - "Programmed=False Pending: not yet served by every cluster: secure"
    listeners:
      - name: secure
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
