# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {PlacementPolicy/shop/rule: enforced}
      probes: ["www.example.com: connect to 192.0.2.1:80", "www.example.com: connect to 192.0.2.2:80"]
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
        decidedBy: {generation: 1, policy: rule}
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
      endpoints:
        - {address: "192.0.2.1", cluster: a, share: 0.5, weight: 100}
        - {address: "192.0.2.2", cluster: b, share: 0.5, weight: 100}
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a, b]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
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
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 2 clusters; not yet by b [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        programmed: "1/2"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 1 of 2 clusters; not yet by b [since 00:00:01Z]"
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
            - "Programmed=False Pending: served by 1 of 2 clusters [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 2 clusters; not yet by b; b: its data plane has nothing to run on [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False BelowCount: its count is 2, and it is served by 1 cluster; b: its data plane has nothing to run on [since 00:00:02Z]"
          - "RolledOut=True RolledOut: no change is on its way"
        history:
          "02": "00:00:02 DNS: b left DNS for www.example.com: it is unhealthy: its data plane has nothing to run on"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 1 of 2 clusters; not yet by b; b: its data plane has nothing to run on [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False BelowCount: its count is 2, and it is served by 1 cluster; b: its data plane has nothing to run on [since 00:00:02Z]"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.1", cluster: a, share: 1.0, weight: 100}
        - address: "192.0.2.2"
          cluster: b
          healthy: false
          message: its data plane has nothing to run on
          standby: {rank: 1, weight: 100}
          weight: 0
          withheld: Unhealthy
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 2]"]
      published: [a]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:02.000Z", cluster: b}]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Pending}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; not yet by a, b; a: its data plane has nothing to run on [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=False ServedNowhere: it is served nowhere; a: its data plane has nothing to run on [since 00:00:02Z]"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"03": "00:00:03 DNS: b entered DNS"}
        programmed: "0/2"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 2 clusters; not yet by a, b; a: its data plane has nothing to run on [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: its data plane has nothing to run on [since 00:00:02Z]"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          healthy: false
          message: its data plane has nothing to run on
          share: 0.5
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          healthy: false
          message: its data plane has nothing to run on
          share: 0.5
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [a, b]
      withdrawn: null
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null, probes: null, removed: [a, b]}
    placement:
      spec: {clusters: null, decidedBy: {generation: 2}, draining: [a, b], wait: d8c19ede}
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:04Z", state: Draining}
          - {name: b, revision: ccfd72ca, since: "2030-01-01T00:00:04Z", state: Draining}
        conditions:
          - "Ready=False NoClusters: no cluster is chosen [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ScaledToZero: its count is 0 [generation 2] [since 00:00:02Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history:
          "04": "00:00:04 Placement: removed a, b: spec.count of PlacementPolicy shop/rule went from 2 to 0, so a is left out: count: 0 was reached by clusters that rank higher [PlacementPolicy/shop/rule|spec.count|2|0]"
          "05": "00:00:04 DNS: a, b left DNS: it is no longer chosen"
        programmed: "0/0"
        rejected:
          - {name: a, message: "count: 0 was reached by clusters that rank higher", reason: Count}
          - {name: b, message: "count: 0 was reached by clusters that rank higher", reason: Count}
        rejectedCounts: {Count: 2}
        waiting: {message: "a, b stays until DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False NoClusters: no cluster is chosen [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ScaledToZero: its count is 0 [since 00:00:02Z]"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=False Pending: served by 0 of 0 clusters [since 00:00:04Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=False NoAddresses: no address is published; the DNSRecord says why [since 00:00:04Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec: {endpoints: null}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 4]"]
      published: null
      withdrawn:
        - {cachedUntil: "2030-01-01T00:01:04.000Z", cluster: a}
        - {cachedUntil: "2030-01-01T00:01:04.000Z", cluster: b}
statuses:
  PlacementPolicy/shop/rule:
    ancestors:
      - ancestorRef: {kind: Gateway, name: web, group: gateway.networking.k8s.io, namespace: shop}
        conditions:
          - "Accepted=True Accepted: the policy applies to this gateway [generation 2]"
          - "Enforced=True Enforced: its result is in use [generation 2]"
        controllerName: kuadrant.io/traffic-controller
    conditions: ["Accepted=True Accepted: the policy is valid [generation 2]"]
