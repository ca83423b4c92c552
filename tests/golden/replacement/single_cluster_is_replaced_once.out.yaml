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
        rejected:
          - {name: b, message: "count: 1 was reached by clusters that rank higher", reason: Count}
          - {name: c, message: "count: 1 was reached by clusters that rank higher", reason: Count}
          - {name: d, message: "count: 1 was reached by clusters that rank higher", reason: Count}
        rejectedCounts: {Count: 3}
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
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
  shop/d: pilotage-3856e336f5d9a6d50095b235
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
        clusters: [{name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Unhealthy}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster; a: it is unhealthy for www.example.com: no answer [generation 2]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=False ServedNowhere: it is served nowhere; a: it is unhealthy for www.example.com: no answer [generation 2] [since 00:00:01Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster; a: it is unhealthy for www.example.com: no answer"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=False ServedNowhere: it is served nowhere; a: it is unhealthy for www.example.com: no answer [since 00:00:01Z]"
        - "RolledOut=True RolledOut: no change is on its way"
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
          share: 1.0
          weight: 100
    status: {conditions: ["Ready=True Published: the provider serves it [generation 3]"]}
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: [b], probes: ["www.example.com: connect to 192.0.2.2:80"], removed: [a]}
    placement:
      spec:
        clusters: [{name: b, score: -20.0}]
        draining: [a]
        troubled: [{name: a, replaced: true, since: "2030-01-01T00:00:01.000Z", trouble: Failing}]
        wait: "3e8d964a"
      status:
        clusters:
          - {name: a, revision: ccfd72ca, since: "2030-01-01T00:05:02Z", state: Draining}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:05:02Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster; draining a [generation 5] [since 00:05:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=True Available: clients are served [generation 5] [since 00:05:02Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 5]"
        history:
          "02": "00:05:02 Placement: added b; removed a: a is left out: it failed the gateway for replaceAfter, so it ranks last until the PlacementPolicy is edited"
          "03": "00:05:02 DNS: b entered DNS"
          "04": "00:05:02 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
        rejected:
          - name: a
            message: "it failed the gateway for replaceAfter, so it ranks last until the PlacementPolicy is edited"
            reason: Replaced
          - {name: c, message: "count: 1 was reached by clusters that rank higher", reason: Count}
          - {name: d, message: "count: 1 was reached by clusters that rank higher", reason: Count}
        rejectedCounts: {Count: 2, Replaced: 1}
        waiting: {message: "a stays until DNS, and then resolvers' caches, no longer lead there"}
    deliveries: {b: the same as a}
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster; draining a [since 00:05:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served [since 00:05:02Z]"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:05:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec: {endpoints: [{address: "192.0.2.2", cluster: b, share: 1.0, weight: 100}]}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 5]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:06:02.000Z", cluster: a}]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec: {draining: null, wait: null}
      status:
        clusters: [{name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:05:02Z", state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 6] [since 00:05:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 6]"
          - "Available=True Available: clients are served [generation 6] [since 00:05:02Z]"
          - "RolledOut=True RolledOut: no change is on its way [generation 6]"
        waiting: null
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
    status:
      addresses: [{type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:05:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served [since 00:05:02Z]"
        - "RolledOut=True RolledOut: no change is on its way"
removed: ["the Delivery of shop/web to a: Moved"]
---
# What step 5 changes. Null stands for a field that is gone.
{}
