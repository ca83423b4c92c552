# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes: ["www.example.com: connect to 192.0.2.1:80", "www.example.com: connect to 192.0.2.2:80"]
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5", "HTTPRoute/shop/*": "66beec99"}
      status:
        clusters:
          - {name: a, dns: Published, revision: "2b83b5de", since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: "2b83b5de", since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b", "01": "00:00:00 DNS: a, b entered DNS"}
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
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: first, annotations: {pilotage.dev/source: shop/first}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
          - apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: second, annotations: {pilotage.dev/source: shop/second}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        revision: "2b83b5de"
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
          attachedRoutes: 2
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b"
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
          share: 0.5
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.5
          weight: 100
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a, b]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  HTTPRoute/shop/first:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 2 of 2 clusters"
        controllerName: kuadrant.io/traffic-controller
        parentRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
  HTTPRoute/shop/second:
    parents:
      - conditions:
          - "Accepted=True Accepted: it follows its gateway"
          - "ResolvedRefs=True ResolvedRefs: no cluster lacks a backend"
          - "Programmed=True Programmed: served by 2 of 2 clusters"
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
          name: f30c36ac
          cause: "its routes changed, so HTTPRoute shop/first was removed"
          edited: ["HTTPRoute/shop/*"]
          passed: 2
          position: 3
          revisions: ["474c5553"]
          since: "2030-01-01T00:01:07.000Z"
          sources: "134c30e5"
          stage: 2
          started: "2030-01-01T00:00:01.000Z"
          step: Complete
        sources: {"HTTPRoute/shop/*": c4e85332}
      status:
        clusters:
          - {name: a, dns: Published, revision: "474c5553", since: "2030-01-01T00:01:01Z", state: Programmed}
          - {name: b, dns: Published, revision: "474c5553", since: "2030-01-01T00:01:04Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters [generation 11] [since 00:01:04Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 11]"
          - "Available=True Available: clients are served [generation 11]"
          - "RolledOut=True RolledOut: no change is on its way [generation 11] [since 00:01:07Z]"
        history:
          "02": "00:00:01 Revision: the rollout f30c36ac began: its routes changed, so HTTPRoute shop/first was removed [HTTPRoute/shop/first||{…}]"
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
          "04": "00:01:04 DNS: a entered DNS"
          "05": "00:01:07 Revision: the rollout f30c36ac is complete"
        rollout:
          name: f30c36ac
          cause: "its routes changed, so HTTPRoute shop/first was removed"
          stage: 2
          stages: 2
          step: Complete
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 2}]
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
            metadata: {name: second, annotations: {pilotage.dev/source: shop/second}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: HTTPRoute
              metadata: {name: first, annotations: {pilotage.dev/source: shop/first}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
          replacedBy: f30c36ac
          revision: "2b83b5de"
        revision: "474c5553"
      b:
        baseline:
          addresses: ["192.0.2.2"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 2}]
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
            metadata: {name: second, annotations: {pilotage.dev/source: shop/second}, namespace: shop}
            spec:
              parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
              rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
        previous:
          generation: 1
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: HTTPRoute
              metadata: {name: first, annotations: {pilotage.dev/source: shop/first}, namespace: shop}
              spec:
                parentRefs: [{kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}]
                rules: [{matches: [{path: {type: PathPrefix, value: "/"}}]}]
          replacedBy: f30c36ac
          revision: "2b83b5de"
        revision: "474c5553"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:01:04Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:01:07Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:01:04Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b"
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
          probedSince: "2030-01-01T00:01:04.000Z"
          share: 0.5
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:07.000Z"
          share: 0.5
          weight: 100
    status: {conditions: ["Ready=True Published: the provider serves it [generation 8]"]}
statuses: {HTTPRoute/shop/first: null}
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      problems:
        - "error: Gateway/shop/web: the rollout 7389b16a failed on a: its listener web has lost every route. Its cause: its routes changed, so HTTPRoute shop/second was removed. Mend that, or run `pilotage rollout promote` to try again"
    placement:
      spec:
        rollout:
          name: "7389b16a"
          cause: "its routes changed, so HTTPRoute shop/second was removed"
          clusters: [a]
          failure: "a: its listener web has lost every route"
          passed: null
          position: null
          revisions: [ccfd72ca]
          since: "2030-01-01T00:02:13.000Z"
          sources: f0b9f504
          stage: 1
          started: "2030-01-01T00:01:08.000Z"
          step: Failed
        sources: {"HTTPRoute/shop/*": null}
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: "474c5553", since: "2030-01-01T00:02:13Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: "474c5553", since: "2030-01-01T00:02:13Z", state: Held}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters [generation 18] [since 00:02:13Z]"
          - "Held=True RolloutFailed: Gateway/shop/web: the rollout 7389b16a failed on a: its listener web has lost every route. Its cause: its routes changed, so HTTPRoute shop/second was removed. Mend that, or run `pilotage rollout promote` to try again [generation 18] [since 00:02:13Z]"
          - "Available=True Available: clients are served [generation 18]"
          - "RolledOut=False RolloutFailed: the rollout 7389b16a has failed in stage 1 of 2: a: its listener web has lost every route [generation 18] [since 00:01:08Z]"
        history:
          "06": "00:01:08 Revision: the rollout 7389b16a began: its routes changed, so HTTPRoute shop/second was removed [HTTPRoute/shop/second||{…}]"
          "07": "00:01:08 DNS: a left DNS for www.example.com: it is to try a new revision"
          "08": "00:02:13 Revision: the rollout 7389b16a failed in stage 1: a: its listener web has lost every route"
          "09": "00:02:16 DNS: a entered DNS"
        rollout:
          name: "7389b16a"
          cause: "its routes changed, so HTTPRoute shop/second was removed"
          clusters: [a]
          stage: 1
          step: Failed
          waiting: {name: "8836020d", message: "a: its listener web has lost every route"}
    deliveries: {a: {baseline: {listeners: [{name: web, hostname: www.example.com, routes: 1}]}, previous: null}}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:02:13Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=True RolloutFailed: Gateway/shop/web: the rollout 7389b16a failed on a: its listener web has lost every route. Its cause: its routes changed, so HTTPRoute shop/second was removed. Mend that, or run `pilotage rollout promote` to try again [since 00:02:13Z]"
        - "Available=True Available: clients are served"
        - "RolledOut=False RolloutFailed: the rollout 7389b16a has failed in stage 1 of 2: a: its listener web has lost every route [since 00:01:08Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:02:13Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records: {www.example.com: {status: {conditions: ["Ready=True Published: the provider serves it [generation 10]"]}}}
statuses: {HTTPRoute/shop/second: null}
