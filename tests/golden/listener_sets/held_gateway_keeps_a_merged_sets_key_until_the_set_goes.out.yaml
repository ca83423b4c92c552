# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      expires: "2035-01-01T00:00:00Z"
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: plain.other.blog, accepted: true, reason: Accepted, source: ListenerSet/blog/other}
        - name: secure.www.blog
          accepted: true
          certificate: {dnsNames: [blog.example.com], secret: tls}
          hostname: blog.example.com
          reason: Accepted
          source: ListenerSet/blog/www
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        keys:
          - {hostname: blog.example.com, listener: secure.www.blog, notAfter: "2035-01-01T00:00:00Z", secret: blog/tls}
        secrets: [blog/tls]
        sources: {Gateway/shop/web: bdd9c0b9, GatewayClass/pilotage: d1304530}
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
        mergedSets: [blog/other, blog/www]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - {name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}
                - name: plain.other.blog
                  allowedRoutes:
                    namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: blog}}}
                  port: 82
                  protocol: HTTP
                - name: secure.www.blog
                  allowedRoutes:
                    namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: blog}}}
                  hostname: blog.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: "", namespace: blog}], mode: Terminate}
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: blog/tls}, namespace: blog}
            type: kubernetes.io/tls
          - apiVersion: gateway.networking.k8s.io/v1beta1
            kind: ReferenceGrant
            metadata:
              name: pilotage-70779fd22a88e5f35a615bcf7a15d7ec
              annotations: {pilotage.dev/source: blog/tls}
              namespace: blog
            spec:
              from: [{kind: Gateway, group: gateway.networking.k8s.io, namespace: shop}]
              to: [{kind: Secret, name: tls, group: ""}]
        revision: ee5ab2f6
        secretCopies: {blog/tls: version 1 for blog.example.com (kubernetes.io/tls with tls.crt tls.key)}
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
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways [generation 2]"]}
  ListenerSet/blog/other:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: plain"
    listeners:
      - name: plain
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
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
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      expires: null
      holds: [PolicyFailed]
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: plain.other.blog, accepted: true, reason: Accepted, source: ListenerSet/blog/other}
        - {name: any.www.blog, accepted: true, reason: Accepted, source: ListenerSet/blog/www}
      policies: {TransformPolicy/shop/broken: "held: PolicyFailed"}
      problems:
        - "error: TransformPolicy/shop/broken: spec.jsonPatch: operation 0 fails at /spec/absent: the object has no such path (on a)"
    placement:
      spec: {keys: null}
      status:
        clusters: [{name: a, revision: ee5ab2f6, since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2]"
          - "Held=True PolicyFailed: TransformPolicy/shop/broken: spec.jsonPatch: operation 0 fails at /spec/absent: the object has no such path (on a) [generation 2] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 2]"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 2] [since 00:00:01Z]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True PolicyFailed: TransformPolicy/shop/broken: spec.jsonPatch: operation 0 fails at /spec/absent: the object has no such path (on a) [since 00:00:01Z]"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [since 00:00:01Z]"
statuses:
  ListenerSet/blog/other:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Invalid: a transform of the gateway fails, so a cluster keeps what it had, without: plain"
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
  TransformPolicy/shop/broken:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - "Enforced=False Held: TransformPolicy/shop/broken: spec.jsonPatch: operation 0 fails at /spec/absent: the object has no such path (on a) [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - {name: plain.other.blog, accepted: true, reason: Accepted, source: ListenerSet/blog/other}
    placement:
      spec: {secrets: null}
      status:
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 3]"
          - "Held=True PolicyFailed: TransformPolicy/shop/broken: spec.jsonPatch: operation 0 fails at /spec/absent: the object has no such path (on a) [generation 3] [since 00:00:01Z]"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has yet to program this revision [generation 3]"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 3] [since 00:00:01Z]"
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - {name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}
                - name: plain.other.blog
                  allowedRoutes:
                    namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: blog}}}
                  port: 82
                  protocol: HTTP
                - name: secure.www.blog
                  allowedRoutes:
                    namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: blog}}}
                  hostname: blog.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: "", namespace: blog}], mode: Terminate}
          - apiVersion: gateway.networking.k8s.io/v1beta1
            kind: ReferenceGrant
            metadata:
              name: pilotage-70779fd22a88e5f35a615bcf7a15d7ec
              annotations: {pilotage.dev/source: blog/tls}
              namespace: blog
            spec:
              from: [{kind: Gateway, group: gateway.networking.k8s.io, namespace: shop}]
              to: [{kind: Secret, name: tls, group: ""}]
        secretCopies: null
    status: {attachedListenerSets: 1}
statuses: {ListenerSet/blog/www: null}
