# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c, d, e]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {DNSHealthCheck/shop/check: enforced}
      probes:
        - "www.example.com: GET http://192.0.2.1:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.2:80/healthz every 10000 ms, within 2000 ms"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}, {name: d}, {name: e}]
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
          - {name: e, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 5 of 5 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b, c, d, e", "01": "00:00:00 DNS: a, b entered DNS"}
        programmed: "5/5"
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
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
        - {type: IPAddress, value: "192.0.2.4"}
        - {type: IPAddress, value: "192.0.2.5"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 5 of 5 clusters"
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
            - "Programmed=True Programmed: served by 5 of 5 clusters"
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
  shop/e: pilotage-6a4fbcc630fc992cbbb6c36b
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
      probes:
        - "www.example.com: GET http://192.0.2.1:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.3:80/healthz every 10000 ms, within 2000 ms"
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Unhealthy}
          - {name: b, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Unprobed, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: e, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 5 of 5 clusters; a: it is unhealthy for www.example.com: 503"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"02": "00:00:01 DNS: b left DNS: it no longer has the host, or an address"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 5 of 5 clusters; a: it is unhealthy for www.example.com: 503"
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
            - "Programmed=True Programmed: served by 5 of 5 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.1", cluster: a, healthy: false, message: "503", probe: {port: 80}, share: 1.0, weight: 100}
        - {address: "192.0.2.3", cluster: c, weight: 0, withheld: Unprobed}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [a]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: b}]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: GET http://192.0.2.1:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.5:80/healthz every 10000 ms, within 2000 ms"
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Unhealthy}
          - {name: b, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: e, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        history:
          "03": "00:00:02 DNS: e entered DNS"
          "04": "00:00:02 DNS: a left DNS for www.example.com: it is unhealthy: 503"
    status:
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 5 of 5 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to e"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          healthy: false
          message: "503"
          probe: {port: 80}
          standby: {rank: 1, weight: 100}
          weight: 0
          withheld: Unhealthy
        - {address: "192.0.2.5", cluster: e, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 6]"]
      published: [e]
      withdrawn:
        - {cachedUntil: "2030-01-01T00:01:01.000Z", cluster: b}
        - {cachedUntil: "2030-01-01T00:01:02.000Z", cluster: a}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: GET http://192.0.2.2:80/healthz every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.5:80/healthz every 10000 ms, within 2000 ms"
    placement:
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: e, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Unhealthy}
        conditions:
          - "Ready=True Programmed: served by 5 of 5 clusters; e: it is unhealthy for www.example.com: 503"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history:
          "05": "00:00:03 DNS: b entered DNS"
          "06": "00:00:03 DNS: e left DNS for www.example.com: it is unhealthy: 503"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 5 of 5 clusters; e: it is unhealthy for www.example.com: 503"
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
            - "Programmed=True Programmed: served by 5 of 5 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
        - address: "192.0.2.5"
          cluster: e
          healthy: false
          message: "503"
          probe: {port: 80}
          standby: {rank: 1, weight: 100}
          weight: 0
          withheld: Unhealthy
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 8]"]
      published: [b]
      withdrawn:
        - {cachedUntil: "2030-01-01T00:01:02.000Z", cluster: a}
        - {cachedUntil: "2030-01-01T00:01:03.000Z", cluster: e}
