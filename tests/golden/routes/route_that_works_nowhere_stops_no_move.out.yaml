# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes: ["www.example.com: connect to 192.0.2.1:80"]
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5", "HTTPRoute/shop/*": "7c224528"}
      status:
        clusters: [{name: a, dns: Published, revision: "79377fea", since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a", "01": "00:00:00 DNS: a entered DNS"}
        programmed: "1/1"
        rejected:
          - {name: b, message: "name is b, not a", reason: Selector}
          - {name: c, message: "name is c, not a", reason: Selector}
        rejectedCounts: {Selector: 2}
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
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: stale, annotations: {pilotage.dev/source: shop/stale}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "79377fea"
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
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
            - "DNSReady=True Published: www.example.com leads to a"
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
          share: 1.0
          weight: 100
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a]}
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
          - "Programmed=True Programmed: served by 1 of 1 cluster"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/stale:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=False BackendNotFound: in a: BackendNotFound"
          - "Programmed=False Invalid: served by 0 of 1 cluster; in a: BackendNotFound"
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
    plan: {added: [b], probes: ["www.example.com: connect to 192.0.2.2:80"], removed: [a]}
    placement:
      spec: {clusters: [{name: b}]}
      status:
        clusters: [{name: b, dns: Published, revision: "79377fea", since: "2030-01-01T00:00:01Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 4] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4]"
        history:
          "02": '00:00:01 Placement: added b; removed a: the Gateway''s selector went from "name=a" to "name=b", so a is left out: name is a, not b [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]|"name=a"|"name=b"]'
          "03": "00:00:04 DNS: b entered DNS"
          "04": "00:00:04 DNS: a left DNS: it is no longer chosen"
        rejected:
          - {name: a, message: "name is a, not b", reason: Selector}
          - {name: c, message: "name is c, not b", reason: Selector}
    deliveries:
      a: null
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
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: api, annotations: {pilotage.dev/source: shop/api}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: stale, annotations: {pilotage.dev/source: shop/stale}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "79377fea"
    status:
      addresses: [{type: IPAddress, value: "192.0.2.2"}]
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
            - "DNSReady=True Published: www.example.com leads to b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 1.0
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 6]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:04.000Z", cluster: a}]
removed: ["the Delivery of shop/web to a: Moved"]
statuses:
  HTTPRoute/shop/api:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/stale:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=False BackendNotFound: in b: BackendNotFound [since 00:00:01Z]"
          - "Programmed=False Invalid: served by 0 of 1 cluster; in b: BackendNotFound"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
