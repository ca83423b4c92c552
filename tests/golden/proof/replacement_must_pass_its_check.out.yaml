# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {DNSHealthCheck/shop/check: enforced}
      probes: ["www.example.com: GET http://192.0.2.1:80/ every 10000 ms, within 2000 ms"]
    placement:
      spec:
        clusters: [{name: a}]
        followed: [DNSHealthCheck/shop/check]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters: [{name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a", "01": "00:00:00 DNS: a entered DNS"}
        programmed: "1/1"
        rejected: [{name: b, message: "name is b, not a", reason: Selector}]
        rejectedCounts: {Selector: 1}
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
      check:
        expectedStatus: [200]
        failureThreshold: 3
        interval: "10s"
        minRecords: 1
        path: "/"
        successThreshold: 1
        timeout: "2s"
        whenAllUnhealthy: PublishAll
      endpoints: [{address: "192.0.2.1", cluster: a, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}]
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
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
      added: [b]
      probes:
        - "www.example.com: GET http://192.0.2.1:80/ every 10000 ms, within 2000 ms"
        - "www.example.com: GET http://192.0.2.2:80/ every 10000 ms, within 2000 ms"
      removed: [a]
    placement:
      spec: {awaited: [b], clusters: [{name: b}], draining: [a], wait: d8c19ede}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: b, dns: Unprobed, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster; b: it has yet to pass a probe for www.example.com; draining a [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "02": '00:00:01 Placement: added b; removed a: the Gateway''s selector went from "name=a" to "name=b", so a is left out: name is a, not b [Gateway/shop/web|metadata.annotations[kuadrant.io/placement]|"name=a"|"name=b"]'
        rejected: [{name: a, message: "name is a, not b", reason: Selector}]
        waiting: {name: d8c19ede, message: "a waits for b: it has yet to pass a probe for www.example.com"}
    deliveries: {b: the same as a}
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster; b: it has yet to pass a probe for www.example.com; draining a [since 00:00:01Z]"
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
            - "DNSReady=True Published: www.example.com leads to a"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.1", cluster: a, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}
        - {address: "192.0.2.2", cluster: b, weight: 0, withheld: Unprobed}
    status: {conditions: ["Ready=True Published: the provider serves it [generation 3]"]}
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {probes: ["www.example.com: GET http://192.0.2.2:80/ every 10000 ms, within 2000 ms"]}
    placement:
      spec: {awaited: null}
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster; draining a [generation 3] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
        history: {"03": "00:00:02 DNS: b entered DNS", "04": "00:00:02 DNS: a left DNS: it is no longer chosen"}
        waiting: {name: null, message: "a stays until DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster; draining a [since 00:00:01Z]"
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
    spec: {endpoints: [{address: "192.0.2.2", cluster: b, healthy: true, probe: {port: 80}, share: 1.0, weight: 100}]}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 5]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:02.000Z", cluster: a}]
