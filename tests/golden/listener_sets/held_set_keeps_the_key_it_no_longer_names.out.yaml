# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2035-01-01T00:00:00Z"
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - name: secure.www.blog
          accepted: true
          certificate: {dnsNames: [blog.example.com], secret: tls}
          hostname: blog.example.com
          reason: Accepted
          source: ListenerSet/blog/www
      policies: {TransformPolicy/shop/change: enforced}
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        keys:
          - {hostname: blog.example.com, listener: secure.www.blog, notAfter: "2035-01-01T00:00:00Z", secret: blog/tls}
        secrets: [blog/tls]
        sources:
          Gateway/shop/web: bdd9c0b9
          GatewayClass/pilotage: "2c123da5"
          TransformPolicy/shop/change: "330aefae"
      status:
        clusters: [{name: a, revision: "0f66f12d", since: "2030-01-01T00:00:00Z", state: Pending}]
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
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: blog/tls}, namespace: blog}
            type: kubernetes.io/tls
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: www, annotations: {pilotage.dev/source: blog/www}, namespace: blog}
            spec:
              listeners:
                - name: secure
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: blog.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        revision: "0f66f12d"
        secretCopies: {blog/tls: version 1 for blog.example.com (kubernetes.io/tls with tls.crt tls.key)}
        transformedBy: [shop/change]
    status:
      attachedListenerSets: 1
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
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: secure"
    listeners:
      - name: secure
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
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
      expires: null
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: any.www.blog, accepted: true, reason: Accepted, source: ListenerSet/blog/www}
      problems:
        - 'warning: TransformPolicy/shop/change: spec.cel.when: no such key "hostname" (on ListenerSet/blog/www, which stays as it was)'
    placement:
      spec: {keys: null}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
statuses:
  ListenerSet/blog/www:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners [generation 2]"
      - "Programmed=False Invalid: a transform of the gateway fails, so a cluster keeps what it had, without: any [generation 2]"
    listeners:
      - name: any
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:01Z]"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:01Z]"
          - "Programmed=False Pending: served by 0 of 1 cluster [generation 2] [since 00:00:01Z]"
          - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:01Z]"
        supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {listeners: [{name: http, accepted: true, reason: Accepted}], problems: null}
    placement:
      spec: {secrets: null}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              allowedListeners: {namespaces: {from: All}}
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
        secretCopies: null
    status: {attachedListenerSets: 0}
statuses: {ListenerSet/blog/www: null}
