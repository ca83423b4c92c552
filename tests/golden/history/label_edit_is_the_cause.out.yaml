# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {PlacementPolicy/shop/web: enforced}
      probes: ["www.example.com: connect to 192.0.2.1:80"]
    placement:
      spec:
        clusters: [{name: a, score: -10.0}]
        decidedBy: {generation: 1, policy: web}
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
        rejected: [{name: b, message: "count: 1 was reached by clusters that rank higher", reason: Count}]
        rejectedCounts: {Count: 1}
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
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
statuses:
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways"]}
  ManagedZone/shop/example-com:
    conditions: ["Ready=True Ready: the provider serves the zone"]
    id: example.com
    nameServers: [ns.example.com]
    recordCount: 0
  PlacementPolicy/shop/web:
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
    plan: {added: [b], probes: ["www.example.com: connect to 192.0.2.2:80"], removed: [a]}
    placement:
      spec: {clusters: [{name: b, score: -20.0}], draining: [a], wait: d8c19ede}
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Draining}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster; draining a [generation 3] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
        history:
          "02": '00:00:01 Placement: added b; removed a: a''s label cost went from "10" to "99", so its score fell below b''s [Cluster/a|metadata.labels.cost|"10"|"99"]'
          "03": "00:00:04 DNS: b entered DNS"
          "04": "00:00:04 DNS: a left DNS: it is no longer chosen"
        rejected: [{name: a, message: "count: 1 was reached by clusters that rank higher", reason: Count}]
        waiting: {message: "a stays until DNS, and then resolvers' caches, no longer lead there"}
    deliveries: {b: the same as a}
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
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
