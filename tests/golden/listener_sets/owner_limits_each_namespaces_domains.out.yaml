# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: http, accepted: true, reason: Accepted}
        - name: own.www.blog
          accepted: true
          hostname: "*.blog.example.com"
          reason: Accepted
          source: ListenerSet/blog/www
        - {name: extra.www.blog, accepted: true, hostname: news.org, reason: Accepted, source: ListenerSet/blog/www}
        - name: theirs.www.blog
          accepted: false
          hostname: xblog.example.com
          reason: HostnameNotPermitted
          source: ListenerSet/blog/www
        - {name: any.www.blog, accepted: false, reason: HostnameNotPermitted, source: ListenerSet/blog/www}
        - name: free.own.shop
          accepted: true
          hostname: free.example.com
          reason: Accepted
          source: ListenerSet/shop/own
      problems:
        - "error: ListenerSet/blog/www: spec.listeners[2].hostname: the Gateway's owner lets this namespace claim only hostnames within blog.example.com, news.org (pilotage.dev/listener-domains)"
        - "error: ListenerSet/blog/www: spec.listeners[3].hostname: the Gateway's owner lets this namespace claim only hostnames within blog.example.com, news.org (pilotage.dev/listener-domains)"
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: bdd9c0b9, GatewayClass/pilotage: "2c123da5", "ListenerSet/shop/*": a6fb6aba}
      status:
        clusters: [{name: a, revision: b0426863, since: "2030-01-01T00:00:00Z", state: Pending}]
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
            metadata: {name: www, annotations: {pilotage.dev/source: blog/www}, namespace: blog}
            spec:
              listeners:
                - name: own
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: "*.blog.example.com"
                  port: 80
                  protocol: HTTP
                - {name: extra, allowedRoutes: {namespaces: {from: Same}}, hostname: news.org, port: 80, protocol: HTTP}
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
          - apiVersion: gateway.networking.k8s.io/v1
            kind: ListenerSet
            metadata: {name: own, annotations: {pilotage.dev/source: shop/own}, namespace: shop}
            spec:
              listeners:
                - name: free
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: free.example.com
                  port: 80
                  protocol: HTTP
              parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        revision: b0426863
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
  ListenerSet/blog/www:
    conditions:
      - "Accepted=True ListenersNotValid: 2 listeners not valid: theirs, any"
      - "Programmed=False Pending: not yet served by every cluster: own, extra"
    listeners:
      - name: own
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
      - name: extra
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
      - name: theirs
        attachedRoutes: 0
        conditions:
          - "Accepted=False HostnameNotPermitted: the Gateway's owner lets this namespace claim only hostnames within blog.example.com, news.org (pilotage.dev/listener-domains)"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Invalid: the Gateway's owner lets this namespace claim only hostnames within blog.example.com, news.org (pilotage.dev/listener-domains)"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
      - name: any
        attachedRoutes: 0
        conditions:
          - "Accepted=False HostnameNotPermitted: the Gateway's owner lets this namespace claim only hostnames within blog.example.com, news.org (pilotage.dev/listener-domains)"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Invalid: the Gateway's owner lets this namespace claim only hostnames within blog.example.com, news.org (pilotage.dev/listener-domains)"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
  ListenerSet/shop/own:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=False Pending: not yet served by every cluster: free"
    listeners:
      - name: free
        attachedRoutes: 0
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=False Pending: served by 0 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
