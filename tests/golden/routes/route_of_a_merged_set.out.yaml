# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted}
        - name: posts.hosts.blog
          accepted: true
          hostname: blog.example.com
          reason: Accepted
          source: ListenerSet/blog/hosts
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "1f465410", GatewayClass/pilotage: d1304530, "HTTPRoute/shop/*": ad42555c}
      status:
        clusters: [{name: a, revision: "8655379d", since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a"}
        programmed: "1/1"
    deliveries:
      a:
        gateway: {name: web, generation: 1, namespace: shop}
        mergedSets: [blog/hosts]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
                - name: posts.hosts.blog
                  allowedRoutes:
                    namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: blog}}}
                  hostname: blog.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: posts, annotations: {pilotage.dev/source: blog/posts}, namespace: blog}
            spec:
              parentRefs:
                - kind: Gateway
                  name: web
                  group: gateway.networking.k8s.io
                  namespace: shop
                  sectionName: posts.hosts.blog
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: front, annotations: {pilotage.dev/source: shop/front}, namespace: shop}
            spec:
              parentRefs:
                - {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop, sectionName: web}
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "8655379d"
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      attachedListenerSets: 1
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways [generation 2]"]}
  HTTPRoute/blog/posts:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 1 of 1 cluster"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: ListenerSet, name: hosts, group: gateway.networking.k8s.io}
  HTTPRoute/shop/front:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 1 of 1 cluster"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  ListenerSet/blog/hosts:
    conditions:
      - "Accepted=True Accepted: the Gateway takes its listeners"
      - "Programmed=True Programmed: every cluster of the gateway serves its valid listeners"
    listeners:
      - name: posts
        attachedRoutes: 1
        conditions:
          - "Accepted=True Accepted: the listener is valid"
          - "ResolvedRefs=True ResolvedRefs: every reference resolves"
          - "Programmed=True Programmed: served by 1 of 1 cluster"
          - "Conflicted=False NoConflicts: no other listener is in its way"
        supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null, listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted}]}
    placement:
      status:
        clusters: [{name: a, revision: "8655379d", since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
    deliveries:
      a:
        mergedSets: null
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: front, annotations: {pilotage.dev/source: shop/front}, namespace: shop}
            spec:
              parentRefs:
                - {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop, sectionName: web}
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
    status:
      attachedListenerSets: 0
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses: {HTTPRoute/blog/posts: {parents: []}, ListenerSet/blog/hosts: null}
