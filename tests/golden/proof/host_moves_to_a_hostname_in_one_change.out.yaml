# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes: ["www.example.com: connect to 192.0.2.1:80"]
    placement:
      spec: {clusters: [{name: a}], gatewayClassName: pilotage, hosts: [www.example.com]}
      status:
        clusters: [{name: a, state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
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
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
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
      endpoints: [{address: "192.0.2.1", cluster: a, share: 1.0, weight: 100}]
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it"], published: [a]}
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170, shop/b: pilotage-9b58748a377944c6fcb28455}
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
    plan: {added: [b], probes: ["www.example.com: connect to lb.example.net:80"], removed: [a]}
    placement:
      spec: {clusters: [{name: b}], draining: [a], wait: d8c19ede}
      status:
        clusters: [{name: a, state: Draining}, {name: b, state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster; draining a [generation 3] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
        rejected: [{name: a, message: "name is a, not b", reason: Selector}]
        waiting: {message: "a stays until DNS, and then resolvers' caches, no longer lead there"}
    deliveries: {b: the same as a}
    status:
      addresses: [{type: Hostname, value: lb.example.net}, {type: IPAddress, value: "192.0.2.1"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 1 of 1 cluster; draining a [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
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
    spec: {endpoints: [{address: lb.example.net, cluster: b, share: 1.0, weight: 100}]}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
