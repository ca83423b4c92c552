# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      listeners: [{name: web, accepted: true, reason: Accepted}]
      policies: {RolloutPolicy/shop/stages: enforced}
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        followed: [RolloutPolicy/shop/stages]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "84daa75a", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, revision: "78006261", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, revision: "78006261", since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b"}
        programmed: "2/2"
    deliveries:
      a:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes:
                    namespaces:
                      from: Selector
                      selector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [blog]}]}
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: posts, annotations: {pilotage.dev/source: blog/posts}, namespace: blog}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "78006261"
        routeSelectors: e81ca663
      b: the same as a
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters"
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
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  HTTPRoute/blog/posts:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 2 of 2 clusters"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  RolloutPolicy/shop/stages:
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
    plan: {added: null}
    placement:
      spec:
        rollout:
          name: "62083447"
          cause: 'Gateway shop/web was edited, so metadata.labels.edited was set to "yes"'
          clusters: [a]
          edited: [Gateway/shop/web]
          passed: 1
          revisions: ["4068fb9a"]
          since: "2030-01-01T00:00:04.000Z"
          sources: b459d26b
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: AwaitingApproval
        sources: {Gateway/shop/web: dbd498c1}
      status:
        clusters:
          - {name: a, revision: "4068fb9a", since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: b, behind: true, revision: "78006261", since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 2 clusters; an earlier revision by b [generation 5] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=True Available: clients are served [generation 5]"
          - "RolledOut=False Progressing: the rollout 62083447 is in stage 1 of 2: stage 1 has passed, and the next needs an approval [generation 5] [since 00:00:01Z]"
        history:
          "01": '00:00:01 Revision: the rollout 62083447 began: Gateway shop/web was edited, so metadata.labels.edited was set to "yes" [Gateway/shop/web|metadata.labels.edited||"yes"]'
        programmed: "1/2"
        rollout:
          name: "62083447"
          cause: 'Gateway shop/web was edited, so metadata.labels.edited was set to "yes"'
          clusters: [a]
          stage: 1
          stages: 2
          step: AwaitingApproval
          waiting: {name: "860467d9", message: "stage 1 has passed, and the next needs an approval"}
    deliveries:
      a:
        baseline: {addresses: ["192.0.2.1"], listeners: [{name: web, routes: 1}]}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata:
              name: web
              annotations: {pilotage.dev/source: shop/web}
              labels: {edited: "yes"}
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes:
                    namespaces:
                      from: Selector
                      selector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [blog]}]}
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: posts, annotations: {pilotage.dev/source: blog/posts}, namespace: blog}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
              spec:
                gatewayClassName: istio
                listeners:
                  - name: web
                    allowedRoutes:
                      namespaces:
                        from: Selector
                        selector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [blog]}]}
                    port: 80
                    protocol: HTTP
          replacedBy: "62083447"
          revision: "78006261"
          routeSelectors: e81ca663
        revision: "4068fb9a"
      b:
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes:
                    namespaces:
                      from: Selector
                      selector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [blog]}]}
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: posts, annotations: {pilotage.dev/source: blog/posts}, namespace: blog}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "78006261"
        routeSelectors: e81ca663
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 1 of 2 clusters; an earlier revision by b [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout 62083447 is in stage 1 of 2: stage 1 has passed, and the next needs an approval [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, revision: "4068fb9a", since: "2030-01-01T00:00:05Z", state: Programmed}
          - {name: b, behind: true, revision: "78006261", since: "2030-01-01T00:00:01Z", state: Pending}
    deliveries:
      a:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata:
              name: web
              annotations: {pilotage.dev/source: shop/web}
              labels: {edited: "yes"}
              namespace: shop
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes:
                    namespaces:
                      from: Selector
                      selector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [""]}]}
                  port: 80
                  protocol: HTTP
      b:
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes:
                    namespaces:
                      from: Selector
                      selector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [blog]}]}
                  port: 80
                  protocol: HTTP
    status:
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:00:05Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  HTTPRoute/blog/posts:
    parents:
      - conditions:
          - "Accepted=False NotAllowedByListeners: spec.parentRefs[0]: no listener of Gateway/shop/web that it selects allows its kind and namespace; see allowedRoutes there [since 00:00:05Z]"
          - "ResolvedRefs=True ResolvedRefs: no reference is known to be wrong"
          - "Programmed=False Invalid: it is not delivered [since 00:00:05Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
