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
        rejected: [{name: c, message: "count: 2 was reached by clusters that rank higher", reason: Count}]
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
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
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
    plan: {added: null}
    placement:
      spec: {troubled: [{name: a, since: "2030-01-01T00:00:01.000Z", trouble: Silent}]}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Unreachable}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; no heartbeat from a [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; no heartbeat from a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      added: [c]
      probes: ["www.example.com: connect to 192.0.2.2:80", "www.example.com: connect to 192.0.2.3:80"]
      removed: [a]
    placement:
      spec:
        clusters: [{name: b, score: -20.0}, {name: c, score: -30.0}]
        troubled: [{name: a, replaced: true, since: "2030-01-01T00:00:01.000Z", trouble: Silent}]
      status:
        clusters:
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:05:02Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters [generation 6] [since 00:05:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 6]"
          - "Available=True Available: clients are served [generation 6]"
          - "RolledOut=True RolledOut: no change is on its way [generation 6]"
        history:
          "02": "00:05:02 Placement: added c; removed a: a is left out: its agent was silent for replaceAfter, so it ranks last until the PlacementPolicy is edited"
          "03": "00:05:05 DNS: c entered DNS"
          "04": "00:05:05 DNS: a left DNS: it is no longer chosen"
        rejected:
          - name: a
            message: "its agent was silent for replaceAfter, so it ranks last until the PlacementPolicy is edited"
            reason: Replaced
        rejectedCounts: {Count: null, Replaced: 1}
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
        revision: ccfd72ca
      c: the same as b
    status:
      addresses: [{type: IPAddress, value: "192.0.2.2"}, {type: IPAddress, value: "192.0.2.3"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:05:02Z]"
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
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:05:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b, c"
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
          share: 0.5
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.5
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 6]"]
      published: [b, c]
      withdrawn: [{cachedUntil: "2030-01-01T00:06:05.000Z", cluster: a}]
removed: ["the Delivery of shop/web to a: Moved"]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null, removed: null}
    placement:
      spec:
        troubled:
          - {name: a, replaced: true, since: "2030-01-01T00:00:01.000Z", trouble: Silent}
          - {name: c, since: "2030-01-01T00:06:06.000Z", trouble: Silent}
      status:
        clusters:
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:06:06Z", state: Unreachable}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; no heartbeat from c [generation 7] [since 00:05:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 7]"
          - "Available=True Available: clients are served [generation 7]"
          - "RolledOut=True RolledOut: no change is on its way [generation 7]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; no heartbeat from c [since 00:05:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {probes: ["www.example.com: connect to 192.0.2.1:80", "www.example.com: connect to 192.0.2.2:80"]}
    placement:
      spec:
        clusters: [{name: a, score: -10.0}, {name: b, score: -20.0}]
        troubled: [{name: c, replaced: true, since: "2030-01-01T00:06:06.000Z", trouble: Silent}]
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:11:07Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters [generation 11] [since 00:11:07Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 11]"
          - "Available=True Available: clients are served [generation 11]"
          - "RolledOut=True RolledOut: no change is on its way [generation 11]"
        history:
          "05": "00:11:07 Placement: added a; removed c: c is left out: its agent was silent for replaceAfter, so it ranks last until the PlacementPolicy is edited"
          "06": "00:11:10 DNS: a entered DNS"
          "07": "00:11:10 DNS: c left DNS: it is no longer chosen"
        rejected: [{name: c, message: "its agent is not alive, so it takes no new gateways", reason: NotReady}]
        rejectedCounts: {NotReady: 1, Replaced: null}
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
      c: null
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:11:07Z]"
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
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:11:07Z]"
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
      conditions: ["Ready=True Published: the provider serves it [generation 10]"]
      published: [a, b]
      withdrawn: [{cachedUntil: "2030-01-01T00:12:10.000Z", cluster: c}]
removed: ["the Delivery of shop/web to c: Moved"]
