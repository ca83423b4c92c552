# The state after step 1.
gateways:
  shop/web:
    plan:
      added: [a, b, c, d]
      listeners: [{name: web, accepted: true, hostname: www.example.com, reason: Accepted, zone: example.com}]
      probes:
        - "www.example.com: connect to 192.0.2.1:80"
        - "www.example.com: connect to 192.0.2.2:80"
        - "www.example.com: connect to 192.0.2.3:80"
        - "www.example.com: connect to 192.0.2.4:80"
    placement:
      spec:
        clusters: [{name: a}, {name: b}, {name: c}, {name: d}]
        gatewayClassName: pilotage
        hosts: [www.example.com]
        sources: {Gateway/shop/web: "9c60bbb3", GatewayClass/pilotage: "34e889cf"}
      status:
        clusters:
          - {name: a, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: b, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: c, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
          - {name: d, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:00Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 4 of 4 clusters"
          - "Held=False NotHeld: no failure holds a last good result"
          - "Available=True Available: clients are served"
          - "RolledOut=True RolledOut: no change is on its way"
        history: {"00": "00:00:00 Placement: added a, b, c, d", "01": "00:00:00 DNS: a, b, c, d entered DNS"}
        programmed: "4/4"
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
      d: the same as a
    status:
      addresses:
        - {type: IPAddress, value: "192.0.2.1"}
        - {type: IPAddress, value: "192.0.2.2"}
        - {type: IPAddress, value: "192.0.2.3"}
        - {type: IPAddress, value: "192.0.2.4"}
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=True Programmed: served by 4 of 4 clusters"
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
            - "Programmed=True Programmed: served by 4 of 4 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c, d"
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
          share: 0.25
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.25
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.25
          weight: 100
        - address: "192.0.2.4"
          cluster: d
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.25
          weight: 100
      gateway: shop/web
      host: www.example.com
      ttl: 60
      zone: example-com
    status: {conditions: ["Ready=True Published: the provider serves it [generation 2]"], published: [a, b, c, d]}
mailboxes:
  shop/a: pilotage-ce8ae295cd62d40fc2e54170
  shop/b: pilotage-9b58748a377944c6fcb28455
  shop/c: pilotage-02feda281139ead47398ce12
  shop/d: pilotage-3856e336f5d9a6d50095b235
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
      spec:
        rollout:
          name: "6b31b0b1"
          batch: [a]
          cause: 'the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second"'
          clusters: [a]
          edited: [GatewayClass/pilotage]
          outOfDns: [a]
          revisions: ["2c022f13"]
          since: "2030-01-01T00:00:01.000Z"
          sources: ecd54efd
          stage: 1
          started: "2030-01-01T00:00:01.000Z"
          step: LeavingDns
        sources: {GatewayClass/pilotage: "5ebb2686"}
      status:
        clusters:
          - {name: a, behind: true, dns: Rollout, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: b, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: d, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 0 of 4 clusters; an earlier revision by a, b, c, d [generation 2] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 2]"
          - "Available=True Available: clients are served [generation 2]"
          - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [generation 2] [since 00:00:01Z]"
        history:
          "02": '00:00:01 Revision: the rollout 6b31b0b1 began: the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second" [GatewayClass/pilotage] [Gateway/shop/web|metadata.namespace|"first"|"second"]'
          "03": "00:00:01 DNS: a left DNS for www.example.com: it is to try a new revision"
        programmed: "0/4"
        rollout:
          name: "6b31b0b1"
          cause: 'the parameters of GatewayClass pilotage were edited, so metadata.namespace went from "first" to "second"'
          clusters: [a]
          stage: 1
          stages: 2
          step: LeavingDns
          waiting: {name: c2257ff5, message: "a gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 0 of 4 clusters; an earlier revision by a, b, c, d [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 1 of 2: a gets it once DNS, and then resolvers' caches, no longer lead there [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 4 of 4 clusters"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b, c, d"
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
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
        - address: "192.0.2.4"
          cluster: d
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.333333
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 3]"]
      published: [b, c, d]
      withdrawn: [{cachedUntil: "2030-01-01T00:01:01.000Z", cluster: a}]
---
# What step 3 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          settling: {clusters: [a], since: "2030-01-01T00:01:02.000Z"}
          since: "2030-01-01T00:01:02.000Z"
          step: Trying
      status:
        clusters:
          - {name: a, dns: Rollout, revision: "2c022f13", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: b, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: d, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 4 clusters; an earlier revision by b, c, d [generation 4] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 4]"
          - "Available=True Available: clients are served [generation 4]"
          - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 1 of 2: a serves it, and has to for a moment longer [generation 4] [since 00:00:01Z]"
        programmed: "1/4"
        rollout: {step: Trying, waiting: {name: "62529905", message: "a serves it, and has to for a moment longer"}}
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
      b:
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
      c: the same as b
      d: the same as b
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 1 of 4 clusters; an earlier revision by b, c, d [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 1 of 2: a serves it, and has to for a moment longer [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 4 of 4 clusters [since 00:01:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to b, c, d"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 4 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          batch: [b, c]
          clusters: [b, c, d]
          outOfDns: [b, c]
          passed: 1
          position: 2
          settling: null
          since: "2030-01-01T00:01:06.000Z"
          stage: 2
          step: LeavingDns
      status:
        clusters:
          - {name: a, dns: Published, revision: "2c022f13", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: b, behind: true, dns: Rollout, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: c, behind: true, dns: Rollout, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
          - {name: d, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 1 of 4 clusters; an earlier revision by b, c, d [generation 7] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 7]"
          - "Available=True Available: clients are served [generation 7]"
          - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 2 of 2: b, c gets it once DNS, and then resolvers' caches, no longer lead there [generation 7] [since 00:00:01Z]"
        history:
          "04": "00:01:06 DNS: a entered DNS"
          "05": "00:01:06 DNS: b, c left DNS for www.example.com: it is to try a new revision"
        rollout:
          clusters: [b, c, d]
          stage: 2
          step: LeavingDns
          waiting:
            name: "0a266fc0"
            message: "b, c gets it once DNS, and then resolvers' caches, no longer lead there"
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 1 of 4 clusters; an earlier revision by b, c, d [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 2 of 2: b, c gets it once DNS, and then resolvers' caches, no longer lead there [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 4 of 4 clusters [since 00:01:02Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, d"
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
          probedSince: "2030-01-01T00:01:06.000Z"
          share: 0.5
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
        - address: "192.0.2.4"
          cluster: d
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          share: 0.5
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 6]"]
      published: [a, d]
      withdrawn:
        - {cachedUntil: "2030-01-01T00:02:06.000Z", cluster: b}
        - {cachedUntil: "2030-01-01T00:02:06.000Z", cluster: c}
---
# What step 5 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          settling: {clusters: [b, c], since: "2030-01-01T00:02:07.000Z"}
          since: "2030-01-01T00:02:07.000Z"
          step: Trying
      status:
        clusters:
          - {name: a, dns: Published, revision: "2c022f13", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: b, dns: Rollout, revision: "2c022f13", since: "2030-01-01T00:02:07Z", state: Programmed}
          - {name: c, dns: Rollout, revision: "2c022f13", since: "2030-01-01T00:02:07Z", state: Programmed}
          - {name: d, behind: true, dns: Published, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 3 of 4 clusters; an earlier revision by d [generation 9] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 9]"
          - "Available=True Available: clients are served [generation 9]"
          - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 2 of 2: b, c serves it, and has to for a moment longer [generation 9] [since 00:00:01Z]"
        programmed: "3/4"
        rollout: {step: Trying, waiting: {name: "9ec4ccdf", message: "b, c serves it, and has to for a moment longer"}}
    deliveries:
      b:
        baseline:
          addresses: ["192.0.2.2"]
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
      d:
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
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 3 of 4 clusters; an earlier revision by d [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 2 of 2: b, c serves it, and has to for a moment longer [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 4 of 4 clusters [since 00:02:07Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, d"
          supportedKinds: [HTTPRoute, GRPCRoute]
---
# What step 6 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          batch: [d]
          outOfDns: [d]
          passed: 3
          settling: null
          since: "2030-01-01T00:02:11.000Z"
          step: LeavingDns
      status:
        clusters:
          - {name: a, dns: Published, revision: "2c022f13", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: b, dns: Published, revision: "2c022f13", since: "2030-01-01T00:02:07Z", state: Programmed}
          - {name: c, dns: Published, revision: "2c022f13", since: "2030-01-01T00:02:07Z", state: Programmed}
          - {name: d, behind: true, dns: Rollout, revision: ba01723f, since: "2030-01-01T00:00:01Z", state: Pending}
        conditions:
          - "Ready=False Pending: served by 3 of 4 clusters; an earlier revision by d [generation 12] [since 00:00:01Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 12]"
          - "Available=True Available: clients are served [generation 12]"
          - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 2 of 2: d gets it once DNS, and then resolvers' caches, no longer lead there [generation 12] [since 00:00:01Z]"
        history:
          "06": "00:02:11 DNS: b, c entered DNS"
          "07": "00:02:11 DNS: d left DNS for www.example.com: it is to try a new revision"
        rollout:
          step: LeavingDns
          waiting: {name: "3f63b8f0", message: "d gets it once DNS, and then resolvers' caches, no longer lead there"}
    status:
      conditions:
        - "Accepted=True Accepted: the hub places this gateway"
        - "Programmed=False Pending: served by 3 of 4 clusters; an earlier revision by d [since 00:00:01Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=False Progressing: the rollout 6b31b0b1 is in stage 2 of 2: d gets it once DNS, and then resolvers' caches, no longer lead there [since 00:00:01Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 4 of 4 clusters [since 00:02:07Z]"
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
          probedSince: "2030-01-01T00:01:06.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:02:11.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:02:11.000Z"
          share: 0.333333
          weight: 100
        - address: "192.0.2.4"
          cluster: d
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          standby: {rank: 255, weight: 100}
          weight: 0
          withheld: Rollout
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 9]"]
      published: [a, b, c]
      withdrawn: [{cachedUntil: "2030-01-01T00:03:11.000Z", cluster: d}]
---
# What step 7 changes. Null stands for a field that is gone.
gateways:
  shop/web:
    placement:
      spec:
        rollout:
          batch: null
          clusters: null
          outOfDns: null
          passed: 4
          position: 3
          since: "2030-01-01T00:03:14.000Z"
          step: Complete
      status:
        clusters:
          - {name: a, dns: Published, revision: "2c022f13", since: "2030-01-01T00:01:02Z", state: Programmed}
          - {name: b, dns: Published, revision: "2c022f13", since: "2030-01-01T00:02:07Z", state: Programmed}
          - {name: c, dns: Published, revision: "2c022f13", since: "2030-01-01T00:02:07Z", state: Programmed}
          - {name: d, dns: Published, revision: "2c022f13", since: "2030-01-01T00:03:11Z", state: Programmed}
        conditions:
          - "Ready=True Programmed: served by 4 of 4 clusters [generation 17] [since 00:03:11Z]"
          - "Held=False NotHeld: no failure holds a last good result [generation 17]"
          - "Available=True Available: clients are served [generation 17]"
          - "RolledOut=True RolledOut: no change is on its way [generation 17] [since 00:03:14Z]"
        history: {"08": "00:03:14 Revision: the rollout 6b31b0b1 is complete", "09": "00:03:14 DNS: d entered DNS"}
        programmed: "4/4"
        rollout: {clusters: null, step: Complete, waiting: null}
    deliveries:
      d:
        baseline:
          addresses: ["192.0.2.4"]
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
        - "Programmed=True Programmed: served by 4 of 4 clusters [since 00:03:11Z]"
        - "ResolvedRefs=True ResolvedRefs: every reference resolves"
        - "Held=False NotHeld: no failure holds a last good result"
        - "Available=True Available: clients are served"
        - "RolledOut=True RolledOut: no change is on its way [since 00:03:14Z]"
      listeners:
        - name: web
          attachedRoutes: 1
          conditions:
            - "Accepted=True Accepted: the listener is valid"
            - "ResolvedRefs=True ResolvedRefs: every reference resolves"
            - "Programmed=True Programmed: served by 4 of 4 clusters [since 00:03:11Z]"
            - "Conflicted=False NoConflicts: no other listener is in its way"
            - "DNSReady=True Published: www.example.com leads to a, b, c, d"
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
          probedSince: "2030-01-01T00:01:06.000Z"
          share: 0.25
          weight: 100
        - address: "192.0.2.2"
          cluster: b
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:02:11.000Z"
          share: 0.25
          weight: 100
        - address: "192.0.2.3"
          cluster: c
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:02:11.000Z"
          share: 0.25
          weight: 100
        - address: "192.0.2.4"
          cluster: d
          connectedPort: 80
          healthy: true
          probe: {port: 80}
          probedSince: "2030-01-01T00:03:14.000Z"
          share: 0.25
          weight: 100
    status:
      conditions: ["Ready=True Published: the provider serves it [generation 12]"]
      published: [a, b, c, d]
      withdrawn: null
