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
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "34e889cf"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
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
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: first}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        revision: ba01723f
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
  GatewayClass/pilotage: {conditions: ["Accepted=True Accepted: Pilotage places this class's Gateways [generation 2]"]}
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
      status:
        clusters:
          - {name: a, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Unreachable}
          - {name: b, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters; no heartbeat from a"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters; no heartbeat from a"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way"
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          name: "6b31b0b1"
          cause: 'the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second"'
          edited: [GatewayClass/pilotage]
          passed: 2
          position: 3
          revisions: ["2c022f13"]
          since: "2030-01-01T00:02:08.000Z"
          sources: ecd54efd
          stage: 2
          started: "2030-01-01T00:00:02.000Z"
          step: Complete
        sources: {GatewayClass/pilotage: "5ebb2686"}
      status:
        clusters:
          - name: a
            behind: true
            dns: Published
            revision: ba01723f
            since: "2030-01-01T00:00:01Z"
            state: Unreachable
          - {name: b, dns: Published, revision: "2c022f13", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: c, dns: Published, revision: "2c022f13", since: "2030-01-01T00:02:05Z", state: Programmed}
        conditions:
          - "Ready=False Pending: served by 2 of 3 clusters; an earlier revision by a; no heartbeat from a [generation 12] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 12]"
          - "Available=True Available: clients are served [generation 12]"
          - "RolledOut=True RolledOut: no change is on its way [generation 12] [since 00:02:08Z]"
        history:
          "02": '00:00:02 Revision: the rollout 6b31b0b1 began: the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second" [GatewayClass/pilotage] [Gateway/shop/web|metadata.namespace|"first"|"second"]'
          "03": "00:00:02 DNS: b left DNS for www.example.com: it is to try a new revision"
          "04": "00:01:05 DNS: b entered DNS"
          "05": "00:01:05 DNS: c left DNS for www.example.com: it is to try a new revision"
          "06": "00:02:08 Revision: the rollout 6b31b0b1 is complete"
          "07": "00:02:08 DNS: c entered DNS"
        programmed: "2/3"
        rollout:
          name: "6b31b0b1"
          cause: 'the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second"'
          stage: 2
          stages: 2
          step: Complete
    deliveries:
      b:
        baseline:
          addresses: ["192.0.2.2"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: second}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        previous:
          generation: 1
          lacks: [Gateway/second/web]
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: first}
              spec:
                gatewayClassName: istio
                listeners:
                  - name: web
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: "6b31b0b1"
          revision: ba01723f
        revision: "2c022f13"
      c:
        baseline:
          addresses: ["192.0.2.3"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
        gateway: {name: web, generation: 1, namespace: shop}
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: second}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        previous:
          generation: 1
          lacks: [Gateway/second/web]
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: first}
              spec:
                gatewayClassName: istio
                listeners:
                  - name: web
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: "6b31b0b1"
          revision: ba01723f
        revision: "2c022f13"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 2 of 3 clusters; an earlier revision by a; no heartbeat from a [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:02:08Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:02:05Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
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
          probedSince: "2030-01-01T00:01:05.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:02:08.000Z"
          share: 0.333333
          weight: 100
    status: {conditions: ["Ready=True Published: the provider serves it [generation 9]"]}
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          batch: [a]
          clusters: [a]
          outOfDns: [a]
          passed: null
          position: null
          since: "2030-01-01T00:02:09.000Z"
          stage: 1
          started: "2030-01-01T00:02:09.000Z"
          step: LeavingDns
      status:
        clusters:
          - {name: a, behind: true, dns: Rollout, revision: ba01723f, since: "2030-01-01T00:02:09Z", state: Pending}
          - {name: b, dns: Published, revision: "2c022f13", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: c, dns: Published, revision: "2c022f13", since: "2030-01-01T00:02:05Z", state: Programmed}
        conditions:
          - "Ready=False Pending: served by 2 of 3 clusters; an earlier revision by a [generation 13] [since 00:00:02Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 13]"
          - "Available=True Available: clients are served [generation 13]"
          - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 1 of 1: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 13] [since 00:02:09Z]"
        history:
          "08": '00:02:09 Revision: the rollout 6b31b0b1 began: the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second"'
          "09": "00:02:09 DNS: a left DNS for www.example.com: it is to try a new revision"
        rollout:
          clusters: [a]
          stage: 1
          stages: 1
          step: LeavingDns
          waiting: {name: "6a39a3dc", message: "a gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 2 of 3 clusters; an earlier revision by a [since 00:00:02Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 1 of 1: a gets it once DNS, and then resolvers' caches, no longer lead there [since 00:02:09Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:02:05Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b, c"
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
          probedSince: "2030-01-01T00:01:05.000Z"
          share: 0.5
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:02:08.000Z"
          share: 0.5
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 10]"]
      published: [b, c]
      withdrawn: [{cachedUntil: "2030-01-01T00:03:09.000Z", cluster: a}]
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          batch: null
          clusters: null
          outOfDns: null
          passed: 1
          position: 1
          since: "2030-01-01T00:03:12.000Z"
          step: Complete
      status:
        clusters:
          - {name: a, dns: Published, revision: "2c022f13", since: "2030-01-01T00:03:09Z", state: Programmed}
          - {name: b, dns: Published, revision: "2c022f13", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: c, dns: Published, revision: "2c022f13", since: "2030-01-01T00:02:05Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 3 of 3 clusters [generation 18] [since 00:03:09Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 18]"
          - "Available=True Available: clients are served [generation 18]"
          - "RolledOut=True RolledOut: no change is on its way [generation 18] [since 00:03:12Z]"
        history: {"10": "00:03:12 Revision: the rollout 6b31b0b1 is complete", "11": "00:03:12 DNS: a entered DNS"}
        programmed: "3/3"
        rollout: {clusters: null, step: Complete, waiting: null}
    deliveries:
      a:
        baseline:
          addresses: ["192.0.2.1"]
          healthyHosts: [www.example.com]
          listeners: [{name: web, hostname: www.example.com, routes: 1}]
        objects:
          - apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: second}
            spec:
              gatewayClassName: istio
              listeners:
                - name: web
                  allowedRoutes: {namespaces: {from: Same}}
                  hostname: www.example.com
                  port: 80
                  protocol: HTTP
        previous:
          generation: 1
          lacks: [Gateway/second/web]
          objects:
            - apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              metadata: {name: web, annotations: {pilotage.dev/source: shop/web}, namespace: first}
              spec:
                gatewayClassName: istio
                listeners:
                  - name: web
                    allowedRoutes: {namespaces: {from: Same}}
                    hostname: www.example.com
                    port: 80
                    protocol: HTTP
          replacedBy: "6b31b0b1"
          revision: ba01723f
        revision: "2c022f13"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:03:09Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:03:12Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 3 of 3 clusters [since 00:03:09Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c"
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
          probedSince: "2030-01-01T00:03:12.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:01:05.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:02:08.000Z"
          share: 0.333333
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 13]"]
      published: [a, b, c]
      withdrawn: null
