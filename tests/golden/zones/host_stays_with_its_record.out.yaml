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
mailboxes: {shop/a: pilotage-ce8ae295cd62d40fc2e54170}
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
  shop/zoo:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      problems:
        - "warning: Gateway/shop/zoo: spec.listeners[0].hostname: gets no DNS record: the Gateway web has www.example.com, and keeps it until it lets go"
    placement:
      spec: {clusters: [{name: a}], gatewayClassName: pilotage}
      status:
        clusters: [{name: a, state: Programmed}]
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [since 00:00:01Z]"
          - "Available=True Available: clients are served [since 00:00:01Z]"
        programmed: "1/1"
    deliveries:
      a:
        gateway: {name: zoo, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: zoo, annotations: {pilotage.dev/source: shop/zoo}, namespace: shop}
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
        - "Accepted=True Accepted: the hub places this gateway [since 00:00:01Z]"
        - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
        - "Held=False NotHeld: no failure holds a last good result [since 00:00:01Z]"
        - "Available=True Available: clients are served [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:01Z]"
            - "DNSReady=False HostClaimed: the Gateway web has www.example.com, and keeps it until it lets go [since 00:00:01Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null, listeners: [{name: http, accepted: true, reason: Accepted}], probes: null}
    placement:
      spec: {hosts: null}
      status:
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
    deliveries:
      a:
        gateway: {generation: 2}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: shop}
            spec:
              gatewayClassName: istio
              listeners: [{name: http, allowedRoutes: {namespaces: {from: Same}}, port: 80, protocol: HTTP}]
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
      listeners:
        - name: http
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2] [since 00:00:02Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2] [since 00:00:02Z]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2] [since 00:00:02Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
  shop/zoo:
    plan: {added: null, probes: ["www.example.com: connect to 192.0.2.1:80"], problems: null}
    placement:
      spec: {hosts: [www.example.com]}
      status:
        conditions:
          - "Ready=True Programmed: served by 1 of 1 cluster [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2] [since 00:00:01Z]"
          - "Available=True Available: clients are served [generation 2] [since 00:00:01Z]"
    status:
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [since 00:00:01Z]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [since 00:00:01Z]"
            - "Programmed=True Programmed: served by 1 of 1 cluster [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [since 00:00:01Z]"
            - "DNSReady=True Published: www.example.com leads to a [since 00:00:02Z]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec: {gateway: shop/zoo}
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"]}
