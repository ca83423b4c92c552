# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c, d]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {DNSHealthCheck/shop/check: enforced, PlacementPolicy/shop/rule: enforced}
      probes:
        - "www.example.com: GET http://192.0.2.1:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.2:80/healthz every 10000 ms, within 2000 ms"
    placement:
      spec:
        clusters: [{name: a, score: 4.0}, {name: b, score: 3.0}, {name: c, score: 2.0}, {name: d, score: 1.0}]
        decidedBy: {generation: 1, policy: rule}
        followed: [DNSHealthCheck/shop/check]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 4 of 4 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b, c, d", "01": "00:00:00 DNS: a, b entered DNS"}
        programmed: "4/4"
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
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
        - {type: IPAddress, value: "192.0.2.4"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 4 of 4 clusters"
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
            - "Programmed=True Programmed: served by 4 of 4 clusters"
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
  PlacementPolicy/shop/rule:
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
    plan:
      added: null
      probes:
        - "www.example.com: GET http://192.0.2.2:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.4:80/healthz every 10000 ms, within 2000 ms"
    placement:
      spec:
        clusters: [{name: a, score: -4.0}, {name: b, score: -3.0}, {name: c, score: -2.0}, {name: d, score: -1.0}]
        decidedBy: {generation: 2}
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, dns: Unprobed, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 4 of 4 clusters; d: it has yet to pass a probe for www.example.com [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history: {"02": "00:00:01 DNS: a left DNS: it no longer has the host, or an address"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 4 of 4 clusters; d: it has yet to pass a probe for www.example.com"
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
            - "Programmed=True Programmed: served by 4 of 4 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
        - {address: "192.0.2.4", cluster: d, weight: 0, withheld: Unprobed}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=True Enforced: its result is in use [generation 2]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Unhealthy}
        conditions:
          - "Ready=True Programmed: served by 4 of 4 clusters; d: it is unhealthy for www.example.com: 503 [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 4 of 4 clusters; d: it is unhealthy for www.example.com: 503"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
        - address: "192.0.2.4"
          cluster: d
          healthy: false
          message: "503"
          probe: {port: 80}
          standby: {rank: 1, weight: 100}
          weight: 0
          withheld: Unhealthy
    status: {conditions: ["Ready=True Published: the provider serves it [generation 4]"]}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: GET http://192.0.2.3:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.4:80/healthz every 10000 ms, within 2000 ms"
    placement:
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 4 of 4 clusters [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "03": "00:00:03 DNS: d entered DNS"
          "04": "00:00:03 DNS: b left DNS: it no longer has the host, or an address"
          "05": "00:00:03 DNS: c entered DNS"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 4 of 4 clusters"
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
            - "Programmed=True Programmed: served by 4 of 4 clusters"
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
      withdrawn:
        - {cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}
        - {cachedUntil: "2030-01-01T00:01:03.000Z", cluster: b}
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: GET http://192.0.2.2:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.3:80/healthz every 10000 ms, within 2000 ms"
    placement:
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, dns: Leaving, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Programmed}
        history:
          "06": "00:00:04 DNS: d left DNS: it no longer has the host, or an address"
          "07": "00:00:04 DNS: b entered DNS"
    status:
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 4 of 4 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b, c"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 0.5, weight: 100}
        - {address: "192.0.2.3", cluster: c, healthy: true, probe: {port: 80}, share: 0.5, weight: 100}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 8]"]
      published: [b, c]
      withdrawn:
        - {cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}
        - {cachedUntil: "2030-01-01T00:01:04.000Z", cluster: d}
