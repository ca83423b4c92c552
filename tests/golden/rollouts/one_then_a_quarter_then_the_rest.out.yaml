# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c, d, e, f, g, h]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted}]
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}, {name: d}, {name: e}, {name: f}, {name: g}, {name: h}]
        gatewayClassName: pilotage
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: e, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: f, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: g, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: h, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 8 of 8 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b, c, d, e and 3 more"}
        programmed: "8/8"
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
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: ccfd72ca
      b: the same as a
      c: the same as a
      d: the same as a
      e: the same as a
      f: the same as a
      g: the same as a
      h: the same as a
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
        - {type: IPAddress, value: "192.0.2.4"}
        - {type: IPAddress, value: "192.0.2.5"}
        - {type: IPAddress, value: "192.0.2.6"}
        - {type: IPAddress, value: "192.0.2.7"}
        - {type: IPAddress, value: "192.0.2.8"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 8 of 8 clusters"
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
            - "Programmed=True Programmed: served by 8 of 8 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
          supportedKinds: [HTTPRoute, GRPCRoute]
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
  shop/d: pilotage-3856e336f5d9a6d50095b235
  shop/e: pilotage-6a4fbcc630fc992cbbb6c36b
  shop/f: pilotage-494e8691c04edab3d0799a00
  shop/g: pilotage-d1410f7ca94f2f049a6a31da
  shop/h: pilotage-addbfae62197bba5e3afcba6
statuses: {GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}}
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    placement:
      spec:
        rollout:
          name: b2d3f027
          batch: [a]
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          edited: [Gateway/shop/web]
          outOfDns: [a]
          revisions: ["9531ab90"]
          settling: {clusters: [a], since: "2030-01-01T00:00:01.000Z"}
          since: "2030-01-01T00:00:01.000Z"
          sources: "0678a103"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: Trying
        sources: {Gateway/shop/web: "9f281247"}
      status:
        clusters:
          - {name: a, revision: "9531ab90", since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: b, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: d, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: e, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: f, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: g, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: h, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 8 clusters; an earlier revision by b, c, d, e, f and 2 more [generation 3] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 3: a serves it, and has to for a moment longer [generation 3] [since 00:00:01Z]"
        history:
          "01": "00:00:01 Revision: the rollout b2d3f027 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
        programmed: "1/8"
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          stage: 1
          stages: 3
          step: Trying
          waiting: {name: b345417e, message: "a serves it, and has to for a moment longer"}
    deliveries:
      a:
        baseline: {addresses: ["192.0.2.1"], listeners: [{name: web, hostname: www.example.com, routes: 1}]}
        gateway: {generation: 2}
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
                  port: 81
                  protocol: HTTP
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
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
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
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: ccfd72ca
      c: the same as b
      d: the same as b
      e: the same as b
      f: the same as b
      g: the same as b
      h: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 1 of 8 clusters; an earlier revision by b, c, d, e, f and 2 more [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 3: a serves it, and has to for a moment longer [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 1 of 8 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          batch: [b]
          clusters: [b]
          outOfDns: null
          passed: 1
          position: 1
          settling: {clusters: [b], since: "2030-01-01T00:00:05.000Z"}
          since: "2030-01-01T00:00:05.000Z"
          stage: 2
      status:
        clusters:
          - {name: a, revision: "9531ab90", since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: b, revision: "9531ab90", since: "2030-01-01T00:00:05Z", state: Programmed}
          - {name: c, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: d, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: e, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: f, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: g, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: h, behind: true, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 2 of 8 clusters; an earlier revision by c, d, e, f, g and 1 more [generation 6] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 6]"
          - "Available=True Available: clients are served [generation 6]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 2 of 3: b serves it, and has to for a moment longer [generation 6] [since 00:00:01Z]"
        programmed: "2/8"
        rollout:
          clusters: [b]
          stage: 2
          waiting: {name: d783309c, message: "b serves it, and has to for a moment longer"}
    deliveries:
      b:
        baseline: {addresses: ["192.0.2.2"], listeners: [{name: web, hostname: www.example.com, routes: 1}]}
        gateway: {generation: 2}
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
                  port: 81
                  protocol: HTTP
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
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
      c:
        gateway: {name: web, generation: 1, namespace: shop}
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
        revision: ccfd72ca
      d: the same as c
      e: the same as c
      f: the same as c
      g: the same as c
      h: the same as c
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 2 of 8 clusters; an earlier revision by c, d, e, f, g and 1 more [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 2 of 3: b serves it, and has to for a moment longer [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 2 of 8 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          batch: [c, d, e, f, g, h]
          clusters: [c, d, e, f, g, h]
          passed: 2
          position: 2
          settling: {clusters: [c, d, e, f, g, h], since: "2030-01-01T00:00:09.000Z"}
          since: "2030-01-01T00:00:09.000Z"
          stage: 3
      status:
        clusters:
          - {name: a, revision: "9531ab90", since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: b, revision: "9531ab90", since: "2030-01-01T00:00:05Z", state: Programmed}
          - {name: c, revision: "9531ab90", since: "2030-01-01T00:00:09Z", state: Programmed}
          - {name: d, revision: "9531ab90", since: "2030-01-01T00:00:09Z", state: Programmed}
          - {name: e, revision: "9531ab90", since: "2030-01-01T00:00:09Z", state: Programmed}
          - {name: f, revision: "9531ab90", since: "2030-01-01T00:00:09Z", state: Programmed}
          - {name: g, revision: "9531ab90", since: "2030-01-01T00:00:09Z", state: Programmed}
          - {name: h, revision: "9531ab90", since: "2030-01-01T00:00:09Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 8 of 8 clusters [generation 9] [since 00:00:09Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 9]"
          - "Available=True Available: clients are served [generation 9]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 3 of 3: c, d, e, f, g and 1 more serves it, and has to for a moment longer [generation 9] [since 00:00:01Z]"
        programmed: "8/8"
        rollout:
          clusters: [c, d, e, f, g, h]
          stage: 3
          waiting: {name: "91e25956", message: "c, d, e, f, g and 1 more serves it, and has to for a moment longer"}
    deliveries:
      c:
        baseline: {addresses: ["192.0.2.3"], listeners: [{name: web, hostname: www.example.com, routes: 1}]}
        gateway: {generation: 2}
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
                  port: 81
                  protocol: HTTP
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
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
      d:
        baseline: {addresses: ["192.0.2.4"], listeners: [{name: web, hostname: www.example.com, routes: 1}]}
        gateway: {name: web, generation: 2, namespace: shop}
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
                  port: 81
                  protocol: HTTP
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
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
      e:
        baseline: {addresses: ["192.0.2.5"], listeners: [{name: web, hostname: www.example.com, routes: 1}]}
        gateway: {name: web, generation: 2, namespace: shop}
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
                  port: 81
                  protocol: HTTP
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
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
      f:
        baseline: {addresses: ["192.0.2.6"], listeners: [{name: web, hostname: www.example.com, routes: 1}]}
        gateway: {name: web, generation: 2, namespace: shop}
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
                  port: 81
                  protocol: HTTP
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
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
      g:
        baseline: {addresses: ["192.0.2.7"], listeners: [{name: web, hostname: www.example.com, routes: 1}]}
        gateway: {name: web, generation: 2, namespace: shop}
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
                  port: 81
                  protocol: HTTP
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
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
      h:
        baseline: {addresses: ["192.0.2.8"], listeners: [{name: web, hostname: www.example.com, routes: 1}]}
        gateway: {name: web, generation: 2, namespace: shop}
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
                  port: 81
                  protocol: HTTP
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
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 8 of 8 clusters [generation 2] [since 00:00:09Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 3 of 3: c, d, e, f, g and 1 more serves it, and has to for a moment longer [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 8 of 8 clusters [generation 2] [since 00:00:09Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
