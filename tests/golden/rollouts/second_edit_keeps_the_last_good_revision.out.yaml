# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "2c123da5"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b, c", "01": "00:00:00 DNS: a, b, c entered DNS"}
        programmed: "3/3"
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
      c: the same as a
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters"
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
            - "Programmed=True Programmed: served by 3 of 3 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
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
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a, b, c]}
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
---
# What step 2 changes. Null stands for a field that is gone.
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
          since: "2030-01-01T00:00:01.000Z"
          sources: "0678a103"
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: LeavingDns
        sources: {Gateway/shop/web: "9f281247"}
      status:
        clusters:
          - {name: a, behind: true, dns: Rollout, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
        history:
          "02": "00:00:01 Revision: the rollout b2d3f027 began: Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81 [Gateway/shop/web|spec.listeners[web].port|80|81]"
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
        programmed: "0/3"
        rollout:
          name: b2d3f027
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 80 to 81"
          clusters: [a]
          stage: 1
          stages: 2
          step: LeavingDns
          waiting: {name: "7f15128f", message: "a gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 0 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b, c [generation 2]"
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
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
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
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [b, c]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: connect to 192.0.2.1:81"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec: {rollout: {since: "2030-01-01T00:01:02.000Z", step: Trying}}
      status:
        clusters:
          - {name: a, dns: Rollout, revision: "9531ab90", since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by b, c; not yet by a [generation 3] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 3]"
          - "Available=True Available: clients are served [generation 3]"
          - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a: its data plane has yet to program this revision [generation 3] [since 00:00:01Z]"
        rollout:
          step: Trying
          waiting: {name: b345417e, message: "a: its data plane has yet to program this revision"}
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
        gateway: {generation: 2}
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
                  port: 81
                  protocol: HTTP
        previous:
          generation: 1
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
          replacedBy: b2d3f027
          revision: ccfd72ca
        revision: "9531ab90"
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
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 2]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by b, c; not yet by a [generation 2] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
        - "Held=False NotHeld: no failure holds a last good result [generation 2]"
        - "Available=True Available: clients are served [generation 2]"
        - "RolledOut=False Progressing: the rollout b2d3f027 is in stage 1 of 2: a: its data plane has yet to program this revision [generation 2] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 2]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 2]"
            - "Programmed=False Pending: served by 1 of 3 clusters [generation 2] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 2]"
            - "DNSReady=True Published: www.example.com leads to b, c [generation 2]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 81
          healthy: true
          probe: {port: 81}
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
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
    status: {conditions: ["Ready=True Published: the provider serves it [generation 5]"]}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      probes:
        - "www.example.com: connect to 192.0.2.1:82"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
    placement:
      spec:
        rollout:
          name: f1a80c2c
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 81 to 82"
          failing: {clusters: [a], since: "2030-01-01T00:01:03.000Z"}
          revisions: [d3033b9f]
          since: "2030-01-01T00:01:03.000Z"
          sources: "78292de4"
          started: "2030-01-01T00:01:03.000Z"
          unproven: [a]
        sources: {Gateway/shop/web: "56c12fa1"}
      status:
        clusters:
          - {name: a, dns: Rollout, revision: d3033b9f, since: "2030-01-01T00:01:03Z", state: Programmed}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [generation 5] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 5]"
          - "Available=True Available: clients are served [generation 5]"
          - "RolledOut=False Progressing: the rollout f1a80c2c is in stage 1 of 2: a: its listener web has lost every route [generation 5] [since 00:00:01Z]"
        history:
          "04": "00:01:03 Revision: the rollout f1a80c2c began: Gateway shop/web was edited, so spec.listeners[web].port went from 81 to 82 [Gateway/shop/web|spec.listeners[web].port|81|82]"
        programmed: "1/3"
        rollout:
          name: f1a80c2c
          cause: "Gateway shop/web was edited, so spec.listeners[web].port went from 81 to 82"
          waiting: {name: "714bf6c9", message: "a: its listener web has lost every route"}
    deliveries:
      a:
        gateway: {generation: 3}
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
                  port: 82
                  protocol: HTTP
        previous: {replacedBy: f1a80c2c}
        revision: d3033b9f
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 3]"
        - "Programmed=False Pending: served by 1 of 3 clusters; an earlier revision by b, c [generation 3] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
        - "Held=False NotHeld: no failure holds a last good result [generation 3]"
        - "Available=True Available: clients are served [generation 3]"
        - "RolledOut=False Progressing: the rollout f1a80c2c is in stage 1 of 2: a: its listener web has lost every route [generation 3] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 3]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
            - "Programmed=False Pending: served by 1 of 3 clusters [generation 3] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 3]"
            - "DNSReady=True Published: www.example.com leads to b, c [generation 3]"
          supportedKinds: [HTTPRoute, GRPCRoute]
records:
  www.example.com:
    spec:
      endpoints:
        - address: "192.0.2.1"
          cluster: a
          connectedPort: 82
          healthy: true
          probe: {port: 82}
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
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
    status: {conditions: ["Ready=True Published: the provider serves it [generation 7]"]}
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    plan:
      holds: [RolloutFailed]
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
      problems:
        - "error: Gateway/shop/web: the rollout f1a80c2c failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 81 to 82. Mend that, or run `pilotage rollout promote` to try again"
    placement:
      spec:
        rollout:
          batch: null
          failing: null
          failure: "a: its listener web has lost every route"
          outOfDns: null
          since: "2030-01-01T00:01:08.000Z"
          step: Failed
          unproven: null
      status:
        clusters:
          - {name: a, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:08Z", state: Held}
          - {name: b, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:08Z", state: Held}
          - {name: c, behind: true, dns: Published, revision: ccfd72ca, since: "2030-01-01T00:01:08Z", state: Held}
        conditions:
          - "Ready=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 9] [since 00:00:01Z]"
          - "Held=True RolloutFailed: Gateway/shop/web: the rollout f1a80c2c failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 81 to 82. Mend that, or run `pilotage rollout promote` to try again [generation 9] [since 00:01:08Z]"
          - "Available=True Available: clients are served [generation 9]"
          - "RolledOut=False RolloutFailed: the rollout f1a80c2c has failed in stage 1 of 2: a: its listener web has lost every route [generation 9] [since 00:00:01Z]"
        history:
          "05": "00:01:08 Revision: the rollout f1a80c2c failed in stage 1: a: its listener web has lost every route"
          "06": "00:01:11 DNS: a entered DNS"
        programmed: "0/3"
        rollout: {step: Failed, waiting: {name: "39d151b9"}}
    deliveries:
      a:
        gateway: {generation: 1}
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
        previous: null
        revision: ccfd72ca
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway [generation 3]"
        - "Programmed=False Pending: served by 0 of 3 clusters; an earlier revision by a, b, c [generation 3] [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
        - "Held=True RolloutFailed: Gateway/shop/web: the rollout f1a80c2c failed on a: its listener web has lost every route. Its cause: Gateway shop/web was edited, so spec.listeners[web].port went from 81 to 82. Mend that, or run `pilotage rollout promote` to try again [generation 3] [since 00:01:08Z]"
        - "Available=True Available: clients are served [generation 3]"
        - "RolledOut=False RolloutFailed: the rollout f1a80c2c has failed in stage 1 of 2: a: its listener web has lost every route [generation 3] [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid [generation 3]"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves [generation 3]"
            - "Programmed=False Pending: served by 0 of 3 clusters [generation 3] [since 00:00:01Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way [generation 3]"
            - "DNSReady=True Published: www.example.com leads to a, b, c [generation 3]"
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
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 10]"]
      published: [a, b, c]
      withdrawn: null
