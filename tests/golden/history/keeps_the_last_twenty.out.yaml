# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes: ["www.example.com: connect to 192.0.2.1:80", "www.example.com: connect to 192.0.2.2:80"]
    placement:
      spec:
        clusters: [{name: a}, {name: b}]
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
---
# What step 2 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"02": "00:00:01 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:02Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"03": "00:00:02 DNS: a entered DNS"}
    status:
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
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:03Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"04": "00:00:03 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 5]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:03.000Z", cluster: a}]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:04Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"05": "00:00:04 DNS: a entered DNS"}
    status:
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
      conditions: ["Ready=True Published: the provider serves it [generation 6]"]
      published: [a, b]
      withdrawn: null
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:05Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"06": "00:00:05 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 7]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:05.000Z", cluster: a}]
---
# What step 7 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:06Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"07": "00:00:06 DNS: a entered DNS"}
    status:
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
      conditions: ["Ready=True Published: the provider serves it [generation 8]"]
      published: [a, b]
      withdrawn: null
---
# What step 8 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:07Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"08": "00:00:07 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 9]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:07.000Z", cluster: a}]
---
# What step 9 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:08Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"09": "00:00:08 DNS: a entered DNS"}
    status:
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
      withdrawn: null
---
# What step 10 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:09Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"10": "00:00:09 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 11]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:09.000Z", cluster: a}]
---
# What step 11 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:10Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"11": "00:00:10 DNS: a entered DNS"}
    status:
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
      conditions: ["Ready=True Published: the provider serves it [generation 12]"]
      published: [a, b]
      withdrawn: null
---
# What step 12 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:11Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"12": "00:00:11 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 13]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:11.000Z", cluster: a}]
---
# What step 13 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:12Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"13": "00:00:12 DNS: a entered DNS"}
    status:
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
      conditions: ["Ready=True Published: the provider serves it [generation 14]"]
      published: [a, b]
      withdrawn: null
---
# What step 14 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:13Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"14": "00:00:13 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 15]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:13.000Z", cluster: a}]
---
# What step 15 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:14Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"15": "00:00:14 DNS: a entered DNS"}
    status:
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
      conditions: ["Ready=True Published: the provider serves it [generation 16]"]
      published: [a, b]
      withdrawn: null
---
# What step 16 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:15Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"16": "00:00:15 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 17]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:15.000Z", cluster: a}]
---
# What step 17 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:16Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"17": "00:00:16 DNS: a entered DNS"}
    status:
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
      conditions: ["Ready=True Published: the provider serves it [generation 18]"]
      published: [a, b]
      withdrawn: null
---
# What step 18 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:17Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"18": "00:00:17 DNS: a left DNS for www.example.com: it is unhealthy: no answer"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 19]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:17.000Z", cluster: a}]
---
# What step 19 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:18Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"19": "00:00:18 DNS: a entered DNS"}
    status:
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
      conditions: ["Ready=True Published: the provider serves it [generation 20]"]
      published: [a, b]
      withdrawn: null
---
# What step 20 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:19Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history:
          "00": "00:00:00 DNS: a, b entered DNS"
          "01": "00:00:01 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "02": "00:00:02 DNS: a entered DNS"
          "03": "00:00:03 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "04": "00:00:04 DNS: a entered DNS"
          "05": "00:00:05 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "06": "00:00:06 DNS: a entered DNS"
          "07": "00:00:07 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "08": "00:00:08 DNS: a entered DNS"
          "09": "00:00:09 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "10": "00:00:10 DNS: a entered DNS"
          "11": "00:00:11 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "12": "00:00:12 DNS: a entered DNS"
          "13": "00:00:13 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "14": "00:00:14 DNS: a entered DNS"
          "15": "00:00:15 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "16": "00:00:16 DNS: a entered DNS"
          "17": "00:00:17 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "18": "00:00:18 DNS: a entered DNS"
          "19": "00:00:19 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 21]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:19.000Z", cluster: a}]
---
# What step 21 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:20Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history:
          "00": "00:00:01 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "01": "00:00:02 DNS: a entered DNS"
          "02": "00:00:03 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "03": "00:00:04 DNS: a entered DNS"
          "04": "00:00:05 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "05": "00:00:06 DNS: a entered DNS"
          "06": "00:00:07 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "07": "00:00:08 DNS: a entered DNS"
          "08": "00:00:09 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "09": "00:00:10 DNS: a entered DNS"
          "10": "00:00:11 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "11": "00:00:12 DNS: a entered DNS"
          "12": "00:00:13 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "13": "00:00:14 DNS: a entered DNS"
          "14": "00:00:15 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "15": "00:00:16 DNS: a entered DNS"
          "16": "00:00:17 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "17": "00:00:18 DNS: a entered DNS"
          "18": "00:00:19 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "19": "00:00:20 DNS: a entered DNS"
    status:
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
      conditions: ["Ready=True Published: the provider serves it [generation 22]"]
      published: [a, b]
      withdrawn: null
---
# What step 22 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Unhealthy, revision: ccfd72ca, since: "2030-01-01T00:00:21Z", state: Unhealthy}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history:
          "00": "00:00:02 DNS: a entered DNS"
          "01": "00:00:03 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "02": "00:00:04 DNS: a entered DNS"
          "03": "00:00:05 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "04": "00:00:06 DNS: a entered DNS"
          "05": "00:00:07 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "06": "00:00:08 DNS: a entered DNS"
          "07": "00:00:09 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "08": "00:00:10 DNS: a entered DNS"
          "09": "00:00:11 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "10": "00:00:12 DNS: a entered DNS"
          "11": "00:00:13 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "12": "00:00:14 DNS: a entered DNS"
          "13": "00:00:15 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "14": "00:00:16 DNS: a entered DNS"
          "15": "00:00:17 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "16": "00:00:18 DNS: a entered DNS"
          "17": "00:00:19 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "18": "00:00:20 DNS: a entered DNS"
          "19": "00:00:21 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 2 of 2 clusters; a: it is unhealthy for www.example.com: no answer"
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
      conditions: ["Ready=True Published: the provider serves it [generation 23]"]
      published: [b]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:21.000Z", cluster: a}]
---
# What step 23 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:22Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 2 of 2 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history:
          "00": "00:00:03 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "01": "00:00:04 DNS: a entered DNS"
          "02": "00:00:05 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "03": "00:00:06 DNS: a entered DNS"
          "04": "00:00:07 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "05": "00:00:08 DNS: a entered DNS"
          "06": "00:00:09 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "07": "00:00:10 DNS: a entered DNS"
          "08": "00:00:11 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "09": "00:00:12 DNS: a entered DNS"
          "10": "00:00:13 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "11": "00:00:14 DNS: a entered DNS"
          "12": "00:00:15 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "13": "00:00:16 DNS: a entered DNS"
          "14": "00:00:17 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "15": "00:00:18 DNS: a entered DNS"
          "16": "00:00:19 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "17": "00:00:20 DNS: a entered DNS"
          "18": "00:00:21 DNS: a left DNS for www.example.com: it is unhealthy: no answer"
          "19": "00:00:22 DNS: a entered DNS"
    status:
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
      conditions: ["Ready=True Published: the provider serves it [generation 24]"]
      published: [a, b]
      withdrawn: null
