# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {DNSHealthCheck/shop/check: enforced}
      probes:
        - "www.example.com: GET http://192.0.2.1:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.2:80/healthz every 10000 ms, within 2000 ms"
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        followed: [DNSHealthCheck/shop/check]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b", "01": "00:00:00 DNS: a, b entered DNS"}
        programmed: "2/2"
        rejected:
          - {name: c, message: "side is new, not old", reason: Selector}
          - {name: d, message: "side is new, not old", reason: Selector}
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
        revision: ccfd72ca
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
            - "DNSReady=True Published: www.example.com leads to a, b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    name: shop/www.example.com-3dbeefcc0f6ef9be
    spec:
      check:
        expectedStatus: [200]
        failureThreshold: 3
        interval: "10s"
        minRecords: 1
        path: "/healthz"
        successThreshold: 1
        timeout: "2s"
        whenAllUnhealthy: PublishAll
      endpoints:
        - {address: "192.0.2.1", cluster: a, healthy: true, probe: {port: 80}, share: 0.5, weight: 100}
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 0.5, weight: 100}
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a, b]}
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
  shop/d: pilotage-3856e336f5d9a6d50095b235
statuses:
  DNSHealthCheck/shop/check:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway"
          - "Enforced=True Enforced: its result is in use"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid"]
    controllerName: kuadrant.io/traffic-controller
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
      added: [c, d]
      probes:
        - "www.example.com: GET http://192.0.2.1:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.3:80/healthz every 10000 ms, within 2000 ms"
      removed: [a, b]
    placement:
      spec: {awaited: [c, d], clusters: [{name: c}, {name: d}], draining: [a, b], wait: ee8711a0}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: b, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: c, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Unhealthy}
          - {name: d, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; c: it is unhealthy for www.example.com: 503; draining a, b [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "02": '00:00:01 Placement: added c, d; removed a, b: the Gateway''s selector went from "side=old" to "side=new", so a is left out: side is old, not new [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]|"side=old"|"side=new"]'
          "03": "00:00:01 DNS: b left DNS: it is no longer chosen"
        rejected:
          - {name: a, message: "side is old, not new", reason: Selector}
          - {name: b, message: "side is old, not new", reason: Selector}
        waiting:
          name: ee8711a0
          message: "a, b waits for c: it is unhealthy for www.example.com: 503; d: the provider does not publish it for www.example.com yet"
    deliveries: {c: the same as a, d: the same as a}
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
        - {type: IPAddress, value: "192.0.2.4"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; c: it is unhealthy for www.example.com: 503; draining a, b [since 00:00:01Z]"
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
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.1", cluster: a, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
        - address: "192.0.2.3"
          cluster: c
          healthy: false
          message: "503"
          probe: {port: 80}
          standby: {rank: 1, weight: 100}
          weight: 0
          withheld: Unhealthy
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 4]"]
      published: [a]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: b}]
---
# What step 3 changes. Null stands for a field that is gone.
{}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: GET http://192.0.2.3:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.4:80/healthz every 10000 ms, within 2000 ms"
    placement:
      spec: {awaited: null, draining: [a]}
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:05:03Z", state: Programmed}
          - {name: d, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; draining a [generation 4] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4]"
        history:
          "04": "00:05:03 DNS: c entered DNS"
          "05": "00:05:03 DNS: a left DNS: it is no longer chosen"
          "06": "00:05:03 DNS: d entered DNS"
        waiting: {name: null, message: "a stays until DNS, and then resolvers' caches, no longer lead there"}
    deliveries: {b: null}
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.3"}
        - {type: IPAddress, value: "192.0.2.4"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; draining a [since 00:00:01Z]"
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
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to c, d"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.3", cluster: c, healthy: true, probe: {port: 80}, share: 0.5, weight: 100}
        - {address: "192.0.2.4", cluster: d, healthy: true, probe: {port: 80}, share: 0.5, weight: 100}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 6]"]
      published: [c, d]
      withdrawn: [{cachedUntil: "2030-01-01T00:06:03.000Z", cluster: a}]
removed: ["the Delivery of shop/web to b: Moved"]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec: {draining: null, wait: null}
      status:
        clusters:
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:05:03Z", state: Programmed}
          - {name: d, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters [generation 5] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=True Available: clients are served [generation 5]"
          - "RolledOut=True RolledOut: no change is on its way [generation 5]"
        waiting: null
    deliveries:
      a: null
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
    status:
      addresses: [{type: IPAddress, value: "192.0.2.3"}, {type: IPAddress, value: "192.0.2.4"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
removed: ["the Delivery of shop/web to a: Moved"]
