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
        - name: open.www.blog
          accepted: true
          hostname: open.example.com
          reason: Accepted
          source: ListenerSet/blog/www
        - name: own.more.shop
          accepted: true
          hostname: own.example.com
          reason: Accepted
          source: ListenerSet/shop/more
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        keys:
          - {hostname: blog.example.com, listener: secure.www.blog, notAfter: "2035-01-01T00:00:00Z", secret: blog/tls}
        secrets: [blog/tls]
        sources: {Gateway/shop/web: bdd9c0b9, GatewayClass/pilotage: "9a4ee642", "ListenerSet/shop/*": "336f7341"}
      status:
        clusters: [{name: a, revision: "24ffae5a", since: "2030-01-01T00:00:00Z", state: Pending}]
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
        mergedSets: [blog/www]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: gw-shop}
            spec:
              gatewayClassName: istio
              listeners:
                - {name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}
                - name: secure.www.blog
                  allowedRoutes:
                    namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: gw-blog}}}
                  hostname: blog.example.com
                  port: 443
                  protocol: HTTPS
                  tls: {certificateRefs: [{kind: Secret, name: tls, group: "", namespace: gw-blog}], mode: Terminate}
                - name: open.www.blog
                  allowedRoutes: {namespaces: {from: All}}
                  hostname: open.example.com
                  port: 80
                  protocol: HTTP
                - name: own.more.shop
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: own.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: v1
            kind: Secret
            metadata: {name: tls, annotations: {pilotage.dev/source: blog/tls}, namespace: gw-blog}
            type: kubernetes.io/tls
          - apiVersion: gateway.networking.k8s.io/v1beta1
            kind: ReferenceGrant
            metadata:
              name: pilotage-ee369030eee14c16357634c2b288d7e4
              annotations: {pilotage.dev/source: blog/tls}
              namespace: gw-blog
            spec:
              from: [{kind: Gateway, group: gateway.networking.k8s.io, namespace: gw-shop}]
              to: [{kind: Secret, name: tls, group: ""}]
        revision: "24ffae5a"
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
  ListenerSet/blog/www:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: secure, open"
    listeners:
      - name: secure
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
      - name: open
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
  ListenerSet/shop/more:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: own"
    listeners:
      - name: own
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
