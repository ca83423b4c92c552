# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5", "HTTPRoute/shop/*": "350cd4c7"}
      status:
        clusters:
          - {name: a, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: "0115bd1d", since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b, c", "01": "00:00:00 DNS: a, b, c entered DNS"}
        programmed: "3/3"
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        revision: "0115bd1d"
      b: the same as a
      c: the same as a
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters"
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
            - "Programmed=True Programmed: served by 3 of 3 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a, b, c]}
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 3 of 3 clusters"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    placement:
      spec:
        rollout:
          name: "55b2a785"
          cause: "its routes changed, so HTTPRoute shop/new was added"
          edited: ["HTTPRoute/shop/*"]
          passed: 3
          position: 3
          revisions: ["84fa5a2e"]
          since: "2030-01-01T00:00:01.000Z"
          sources: "29eca251"
          stage: 2
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {"HTTPRoute/shop/*": "1646880e"}
      status:
        clusters:
          - {name: a, dns: Published, revision: "84fa5a2e", since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: b, dns: Published, revision: "84fa5a2e", since: "2030-01-01T00:00:01Z", state: Programmed}
          - {name: c, dns: Published, revision: "84fa5a2e", since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 4] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4] [since 00:00:01Z]"
        history:
          "02": "00:00:01 Revision: the rollout 55b2a785 began: its routes changed, so HTTPRoute shop/new was added [HTTPRoute/shop/new|||{…}]"
          "03": "00:00:01 Revision: the rollout 55b2a785 is complete"
        rollout:
          name: "55b2a785"
          cause: "its routes changed, so HTTPRoute shop/new was added"
          stage: 2
          stages: 2
          step: Complete
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: new, annotations: {pilotage.dev/source: shop/new}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: new, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        previous:
          generation: 1
          lacks: [HTTPRoute/shop/new]
          objects: []
          replacedBy: "55b2a785"
          revision: "0115bd1d"
        revision: "84fa5a2e"
      b:
        baseline:
          addresses: ["192.0.2.2"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: new, annotations: {pilotage.dev/source: shop/new}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: new, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        previous:
          generation: 1
          lacks: [HTTPRoute/shop/new]
          objects: []
          replacedBy: "55b2a785"
          revision: "0115bd1d"
        revision: "84fa5a2e"
      c:
        baseline:
          addresses: ["192.0.2.3"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: new, annotations: {pilotage.dev/source: shop/new}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: new, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        previous:
          generation: 1
          lacks: [HTTPRoute/shop/new]
          objects: []
          replacedBy: "55b2a785"
          revision: "0115bd1d"
        revision: "84fa5a2e"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  HTTPRoute/shop/new:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [since 00:00:01Z]"
          - "ResolvedRefs=False BackendNotFound: in a, b: the Service shop/new does not exist [since 00:00:01Z]"
          - "Programmed=False Invalid: served by 1 of 3 clusters; in a, b: the Service shop/new does not exist [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          name: "524545d6"
          cause: 'its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"api-2","port":80,"weigh…'
          revisions: [a2e22579]
          since: "2030-01-01T00:01:08.000Z"
          sources: "6d1d5001"
          started: "2030-01-01T00:00:02.000Z"
        sources: {"HTTPRoute/shop/*": "5d3b66eb"}
      status:
        clusters:
          - {name: a, dns: Published, revision: a2e22579, since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: b, dns: Published, revision: a2e22579, since: "2030-01-01T00:01:05Z", state: Programmed}
          - {name: c, dns: Published, revision: a2e22579, since: "2030-01-01T00:01:05Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 14] [since 00:01:05Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 14]"
          - "Available=True Available: clients are served [generation 14]"
          - "RolledOut=True RolledOut: no change is on its way [generation 14] [since 00:01:08Z]"
        history:
          "04": '00:00:02 Revision: the rollout 524545d6 began: its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"api-2","port":80,"weigh… [HTTPRoute/shop/api|spec.rules|[{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"…|[{"backendRefs":[{"group":"","kind":"Service","name":"api-2","port":80,"weigh…]'
          "05": "00:00:02 DNS: a left DNS for www.example.com: it is to try a new revision"
          "06": "00:01:05 DNS: a entered DNS"
          "07": "00:01:08 Revision: the rollout 524545d6 is complete"
        rollout:
          name: "524545d6"
          cause: 'its routes changed, so spec.rules of HTTPRoute shop/api went from [{"backendRefs":[{"group":"","kind":"Service","name":"api","port":80,"weight"… to [{"backendRefs":[{"group":"","kind":"Service","name":"api-2","port":80,"weigh…'
    deliveries:
      a:
        baseline: {unservedRoutes: [HTTPRoute/shop/new]}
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
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api-2, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: new, annotations: {pilotage.dev/source: shop/new}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: new, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        previous:
          lacks: null
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: HTTPRoute
              metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules:
                  - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                    matches: [{path: {type: PathPrefix, value: "/"}}]
          replacedBy: "524545d6"
          revision: "84fa5a2e"
        revision: a2e22579
      b:
        baseline: {unservedRoutes: [HTTPRoute/shop/new]}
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
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api-2, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: new, annotations: {pilotage.dev/source: shop/new}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: new, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        previous:
          lacks: null
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: HTTPRoute
              metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules:
                  - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                    matches: [{path: {type: PathPrefix, value: "/"}}]
          replacedBy: "524545d6"
          revision: "84fa5a2e"
        revision: a2e22579
      c:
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
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: api-2, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: new, annotations: {pilotage.dev/source: shop/new}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules:
                - backendRefs: [{kind: Service, name: new, group: "", port: 80, weight: 1}]
                  matches: [{path: {type: PathPrefix, value: "/"}}]
        previous:
          lacks: null
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: HTTPRoute
              metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules:
                  - backendRefs: [{kind: Service, name: api, group: "", port: 80, weight: 1}]
                    matches: [{path: {type: PathPrefix, value: "/"}}]
          replacedBy: "524545d6"
          revision: "84fa5a2e"
        revision: a2e22579
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:01:05Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:01:08Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:01:05Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:05.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:08.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:08.000Z"
          share: 0.333333
          weight: 100
    status: {conditions: ["Ready=True Published: the provider serves it [generation 8]"]}
statuses:
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway [generation 2]"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend [generation 2]"
          - "Programmed=True Programmed: served by 3 of 3 clusters [generation 2] [since 00:01:05Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
