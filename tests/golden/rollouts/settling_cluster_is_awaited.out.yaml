# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes: ["www.example.com: connect to 192.0.2.1:80"]
    placement:
      spec:
        clusters: [{name: a}]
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
          attachedRoutes: 2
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
  shop/web:
    plan: {added: [b], probes: ["www.example.com: connect to 192.0.2.1:80", "www.example.com: connect to 192.0.2.2:80"]}
    placement:
      spec: {clusters: [{name: a}, {name: b}]}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Settling, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=True RolledOut: no change is on its way [generation 2]"
        history: {"02": "00:00:01 Placement: added b: b was registered [Cluster/b]"}
        programmed: "2/2"
    deliveries: {b: the same as a}
    status:
      addresses: [{type: IPAddress, value: "192.0.2.1"}, {type: IPAddress, value: "192.0.2.2"}]
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
      listeners:
        - name: web
          attachedRoutes: 2
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 2 of 2 clusters [since 00:00:01Z]"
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
          settlingSince: "2030-01-01T00:00:01.000Z"
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Settling
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"]}
mailboxes: {shop/b: pilotage-9b58748a377944c6fcb28455}
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan: {added: null}
    placement:
      spec:
        rollout:
          name: b2d3f027
          batch: [a]
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          edited: [Gateway/shop/web]
          outOfDns: [a]
          revisions: ["9531ab90"]
          since: "2030-01-01T00:00:02.000Z"
          sources: "0678a103"
          stage: 1
          started: "2030-01-01T00:00:02.000Z"
          step: LeavingDns
        sources: {Gateway/shop/web: "9f281247"}
      status:
        clusters:
          - name: a
            behind: true
            dns: Irreplaceable
            revision: ccfd72ca
            since: "2030-01-01T00:00:02Z"
            state: Pending
          - {name: b, behind: true, dns: Settling, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 2 clusters; an earlier revision by a, b [generation 3] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 3] [since 00:00:02Z]"
        history:
          "03": "00:00:02 Revision: the rollout b2d3f027 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
        programmed: "0/2"
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          stage: 1
          stages: 2
          step: LeavingDns
          waiting: {name: "3a140f79", message: "a gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 2 clusters; an earlier revision by a, b [generation 2] [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:02Z]"
      listeners:
        - name: web
          attachedRoutes: 2
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 2 clusters [generation 2] [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to a [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.1", cluster: a, irreplaceable: true, share: 1.0, weight: 100}
        - address: "192.0.2.2"
          cluster: b
          settlingSince: "2030-01-01T00:00:01.000Z"
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Settling
    status: {conditions: ["Ready=True Published: the provider serves it [generation 3]"]}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, behind: true, dns: Rollout, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Pending}
        history:
          "04": "00:00:05 DNS: b entered DNS"
          "05": "00:00:05 DNS: a left DNS for www.example.com: it is to try a new revision"
    status:
      listeners:
        - name: web
          attachedRoutes: 2
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 2 clusters [generation 2] [since 00:00:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - {address: "192.0.2.1", cluster: a, standby: {rank: 255, weight: 100}, weight: 0, withheld: Rollout}
        - {address: "192.0.2.2", cluster: b, share: 1.0, weight: 100}
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 4]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:05.000Z", cluster: a}]
