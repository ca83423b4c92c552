# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      policies: {PlacementPolicy/shop/web: enforced}
      probes: ["www.example.com: connect to 192.0.2.1:80", "www.example.com: connect to 192.0.2.2:80"]
    placement:
      spec:
        clusters: [{name: a, score: -10.0}, {name: b, score: -20.0}]
        decidedBy: {generation: 1, policy: web}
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
    placement:
      spec: {troubled: [{name: a, since: "2030-01-01T00:00:01.000Z", trouble: Failing}]}
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False BelowCount: its count is 2, and it is served by 1 cluster; a: it is unhealthy for www.example.com: no answer [generation 2] [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history: {"02": "00:00:01 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False BelowCount: its count is 2, and it is served by 1 cluster; a: it is unhealthy for www.example.com: no answer [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 80
          healthy: false
          message: no answer
          probe: {port: 80}
          standby: {rank: 1, weight: 100}
          weight: 0
          withheld: Unhealthy
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 1.0
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    placement:
      spec: {troubled: [{name: a, replaced: true, since: "2030-01-01T00:00:01.000Z", trouble: Failing}]}
      status:
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer [generation 3]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=False BelowCount: its count is 2, and it is served by 1 cluster; a: it is unhealthy for www.example.com: no answer [generation 3] [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 3]"
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec: {troubled: null}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T01:00:03Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters [generation 4]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4] [since 01:00:03Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 4]"
        history: {"03": "01:00:03 DNS: a entered DNS"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served [since 01:00:03Z]"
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
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 4]"]
      published: [a, b]
      withdrawn: null
