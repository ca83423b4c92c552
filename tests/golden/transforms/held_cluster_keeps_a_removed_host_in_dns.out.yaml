# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners:
        - {name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}
        - {name: old, accepted: true, hostname: old.example.com, reason: Accepted, zone: example.com}
      probes: ["old.example.com: connect to 192.0.2.1:80", "www.example.com: connect to 192.0.2.1:80"]
    placement:
      spec:
        clusters: [{name: a}]
        gatewayClassName: pilotage
        hosts: [old.example.com, www.example.com]
        sources: {Gateway/shop/web: edff8d77, GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, dns: Published, revision: "1eb90d4f", since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a", "01": "00:00:00 DNS: a entered DNS"}
        programmed: "1/1"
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
                - name: old
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: old.example.com
                  port: 80
                  protocol: HTTP
        revision: "1eb90d4f"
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
        - name: old
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: old.example.com leads to a"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  old.example.com:
    name: shop/old.example.com-6dc7b67615c366bd
    spec:
      endpoints: [{address: "192.0.2.1", cluster: a, share: 1.0, weight: 100}]
      gateway: shop/web
      host: old.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a]}
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      endpoints: [{address: "192.0.2.1", cluster: a, share: 1.0, weight: 100}]
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: null
      holds: [PolicyFailed]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {TransformPolicy/shop/change: "held: PolicyFailed"}
      probes: ["www.example.com: connect to 192.0.2.1:80", "old.example.com: connect to 192.0.2.1:80"]
      problems:
        - "error: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a)"
    placement:
      spec: {hosts: [www.example.com]}
      status:
        clusters: [{name: a, dns: Published, revision: "1eb90d4f", since: "2030-01-01T00:00:01Z", state: Held}]
        conditions:
          - "Ready=False Pending: served by 0 of 1 cluster; not yet by a [generation 2] [since 00:00:01Z]"
          - "Held=True PolicyFailed: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a) [generation 2] [since 00:00:01Z]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 2] [since 00:00:01Z]"
        programmed: "0/1"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 1 cluster; not yet by a [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=True PolicyFailed: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a) [generation 2] [since 00:00:01Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Held: a failure keeps the latest change from some cluster [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 1 cluster [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to a [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
statuses:
  TransformPolicy/shop/change:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [since 00:00:01Z]"
          - "Enforced=False Held: TransformPolicy/shop/change: spec.jsonPatch: operation 0 fails at /spec/nope: the object has no such path (on a) [since 00:00:01Z]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [since 00:00:01Z]"]
    controllerName: kuadrant.io/traffic-controller
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {holds: null, policies: null, probes: ["www.example.com: connect to 192.0.2.1:80"], problems: null}
    placement:
      spec:
        rollout:
          name: "7389b16a"
          cause: "Gateway shop/web was edited, so spec.listeners[old] was removed"
          edited: [Gateway/shop/web]
          passed: 1
          position: 1
          revisions: [ccfd72ca]
          settling: {clusters: [a], since: "2030-01-01T00:00:02.000Z"}
          since: "2030-01-01T00:00:05.000Z"
          sources: f0b9f504
          stage: 1
          started: "2030-01-01T00:00:02.000Z"
          step: Complete
        sources: {Gateway/shop/web: "9c60bbb3"}
      status:
        clusters: [{name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 6] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 6] [since 00:00:02Z]"
          - "Available=True Available: clients are served [generation 6]"
          - "RolledOut=True RolledOut: no change is on its way [generation 6] [since 00:00:05Z]"
        history:
          "02": '00:00:02 Revision: the rollout 7389b16a began: Gateway shop/web was edited, so spec.listeners[old] was removed [Gateway/shop/web|spec.listeners[old]|{"allowedRoutes":{"namespaces":{"from":"Same"}},"hostname":"old.example.com",…]'
          "03": "00:00:05 Revision: the rollout 7389b16a is complete"
        programmed: "1/1"
        rollout:
          name: "7389b16a"
          cause: "Gateway shop/web was edited, so spec.listeners[old] was removed"
          stage: 1
          stages: 1
          step: Complete
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          listeners:
            - {name: web, hostname: www.example.com, routes: 1}
            - {name: old, hostname: old.example.com, routes: 1}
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
                  port: 80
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
                  - name: old
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: old.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: "7389b16a"
          revision: "1eb90d4f"
        revision: ccfd72ca
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:02Z]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=True RolledOut: no change is on its way [generation 2] [since 00:00:05Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to a [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  old.example.com: null
  www.example.com: {status: {conditions: ["Ready=True Published: the provider serves it [generation 3]"]}}
removed: ["the DNSRecord of old.example.com: Edited"]
statuses: {TransformPolicy/shop/change: null}
