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
          certificate: {dnsNames: [www.example.com], secret: tls}
          hostname: www.example.com
          reason: Accepted
          source: ListenerSet/blog/www
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        keys:
          - {hostname: www.example.com, listener: secure.www.blog, notAfter: "2035-01-01T00:00:00Z", secret: blog/tls}
        secrets: [blog/tls]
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
                  hostname: www.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: ""}], mode: Terminate}
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        revision: ee5ab2f6
        secretCopies: {blog/tls: version 1 for www.example.com (kubernetes.io/tls with tls.crt tls.key)}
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
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - name: secure.www.blog
          accepted: true
          hostname: www.example.com
          reason: InvalidCertificateRef
          source: ListenerSet/blog/www
      problems:
        - "warning: ListenerSet/blog/www: spec.listeners[0].tls.certificateRefs[0]: the Secret blog/tls cannot be used: its certificate expired at 2021-01-01T00:00:00Z, so the clusters keep the last good key"
statuses:
  ListenerSet/blog/www:
    listeners:
      - name: secure
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=False InvalidCertificateRef: the Secret blog/tls cannot be used: its certificate expired at 2021-01-01T00:00:00Z, so the clusters keep the last good key [since 00:00:01Z]"
          - "Programmed=False Invalid: the Secret blog/tls cannot be used: its certificate expired at 2021-01-01T00:00:00Z, so the clusters keep the last good key"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
